// What the agent does in the day. Every step really runs, and later ones depend on earlier ones.
import { join } from 'node:path'
import { bash, edit, read, write } from '../../tests/host/support/dsh.mjs'

/** The steps marked `short` stand alone, and need only Node and git. */
export function daySteps({ workspace, library, worktree, vendor }) {
  const step = (place, label, call, short = false) => ({ place, label, call, short })
  const shellIn = (place, root) => (command, { folder = '', short } = {}) =>
    step(place, command.replaceAll(vendor, '…').replaceAll(library, '…'), bash(command, { workdir: join(root, folder) }), short)
  const [inApp, inLibrary, inWorktree] = [shellIn('workspace', workspace), shellIn('sibling', library), shellIn('worktree', worktree)]
  // DSH lets a file be edited only after it has been read.
  const change = (place, root, file, before, after, short) =>
    ({ ...step(place, `edit ${file}`, edit(join(root, file), before, after), short), first: read(join(root, file)) })

  return [
    inApp('git status --short && git log --oneline | head -5'),
    inApp(`npm install ${vendor}/pad.tgz`, { short: true }),
    change('workspace', workspace, 'app.js', 'Draft', 'Report'),
    inApp('npm test'),
    inApp('git add -A && git commit -m "Name the report"'),

    inLibrary('git switch -c raise-limit'),
    change('sibling', library, 'index.js', '10', '20', true),
    step('sibling', 'write CHANGELOG.md', write(join(library, 'CHANGELOG.md'), '- The limit is 20.\n')),
    inLibrary(`npm install ${vendor}/trim.tgz`),
    inLibrary('npm run build', { short: true }),
    inLibrary('npm test 2>&1'),
    inLibrary('git diff --stat'),
    inLibrary('git add -A && git commit -m "Raise the limit"', { short: true }),

    inLibrary(`pnpm add ${vendor}/wrap.tgz`, { folder: 'site' }),
    inLibrary('pnpm run build', { folder: 'site' }),
    inLibrary('cargo build', { folder: 'native' }),
    inLibrary('cargo test --lib', { folder: 'native' }),
    inLibrary('python3 -m venv .venv', { folder: 'tools' }),
    inLibrary(`.venv/bin/pip install --no-index ${vendor}/slug-1.0-py3-none-any.whl`, { folder: 'tools' }),
    inLibrary('.venv/bin/python report.py', { folder: 'tools' }),
    inApp(`make -C ${library}/c check`),
    inLibrary('make clean', { folder: 'c' }),
    inApp(`mkdir -p ${library}/examples && cp app.js ${library}/examples/`),
    inApp(`cd ${library} && echo '- Examples.' >> CHANGELOG.md`),
    inApp(`git -C ${library} add -A && git -C ${library} commit -m "Add the site, tools and examples"`),

    change('worktree', worktree, 'README.md', 'It has no docs yet.', 'See the site.', true),
    inWorktree('git commit -am "Point to the site"', { short: true }),
    inWorktree('make check', { folder: 'c' }),
    step('worktree', 'write NOTES.md', write(join(worktree, 'NOTES.md'), 'Half done.\n')),
    inWorktree('git stash push --include-untracked'),
    inWorktree('git rebase raise-limit'),
    inWorktree('git stash pop'),

    inLibrary('git merge --ff-only hotfix'),
    inLibrary('git tag v1.1.0'),
    inLibrary('grep -q "See the site" README.md && test "$(cat tools/report.txt)" = daily-report && test -f site/index.html'),
  ]
}
