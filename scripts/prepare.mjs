// npm runs this for `npm install`, `npm ci` and `npm pack`, and pnpm for an install from git.
import { run } from './project.mjs'

// npm 10 runs `prepare` for a pack even with --ignore-scripts.
if (process.env.npm_config_ignore_scripts !== 'true') run('npm', ['run', 'build'])
