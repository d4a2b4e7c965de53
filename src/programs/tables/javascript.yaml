# JavaScript package managers and project tools. All read project configuration that can name a program.

npm cnpm:
  handler: package
  info: --help --version -v
  does: opaque
  switches: -s -y --silent --quiet --yes --if-present --workspaces --no-audit --no-fund --json --offline --prefer-offline --ignore-scripts --legacy-peer-deps -D -E --save-dev --save-exact
  values: -w --workspace --registry --loglevel --cache --userconfig --tag --access --otp
  flags:
    -g --global: {}
    --location: text
    -C --prefix: chdir
  worst: publish
  subcommands:
    run run-script rum urn: &script
      does: opaque
      operands: [{ value: argument, match: tasks }, argument...]
    exec x: &exec
      does: opaque
      switches: --no --no-install --bun
      values: -p --package
      flags:
        -c --call: { value: bash, fills: true }
      operands: [project-command]
    install i in add isntall ci clean-install install-test it uninstall un remove rm r unlink update up upgrade rebuild dedupe prune: &install
      does: opaque
      flags:
        -g --global: { does: system }
        --location: { value: text, match: { global: system } }
      touches: { node_modules: mkdir }
      operands: [argument...]
    link ln: &link { does: [opaque, outside], operands: [argument...] }
    publish pu pub publ publi publis: &publish
      does: [opaque, publish]
      flags:
        --dry-run: { instead: opaque }
      operands: [argument...]
    unpublish unp* deprecate undeprecate star unstar hook trust stage: &remote { does: [opaque, publish], operands: [text...] }
    dist-tag dist-tags owner author access team org profile: &listing
      subcommands:
        ls list get: &project { does: opaque, operands: [argument...] }
        "*": *remote
    login logout adduser add-user token: &credentials { does: [opaque, secret], operands: [text...] }
    config c: &config
      subcommands:
        get: &get { does: opaque, operands: [{ value: text, repeat: true, match: { "*auth* *token* *password*": secret } }] }
        list ls: *project
        "*": &set
          does: [opaque, outside]
          operands: [text...]
    get: *get
    set: *set
    docs home repo bugs issues: { does: [opaque, outside], operands: [text...] }
    "*": *project
  examples:
    npm --version: none
    npm test -- --watch=false: opaque
    npm ci --no-audit: opaque
    npm run build:release: opaque
    npm -g list: opaque
    npm publish --dry-run: opaque
    npm run deploy:prod: opaque publish
    npm run db:reset: opaque destroy
    npm --registry https://registry.example.invalid publish: opaque publish
    npm --unheard-of value publish: opaque publish
    npm -g install typescript: opaque system
    npm install --prefix {OUT} left-pad: opaque outside
    npm exec -- vercel --prod: opaque publish
    npm config set registry https://registry.example.invalid: opaque outside
    npm token create: opaque secret

npx pnpx bunx:
  <<: *exec
  switches: -q -y --yes --quiet --silent --no --no-install --bun --offline --prefer-offline
  values: -p -w --package --workspace --prefix --registry --cache
  examples:
    npx --yes tsc --noEmit: opaque
    npx wrangler@latest deploy: opaque publish

# Any other word is a script, or else a program of the project.
pnpm:
  handler: package
  does: opaque
  switches: -r -s -w --recursive --silent --workspace-root --parallel --stream --if-present --no-bail --frozen-lockfile --ignore-scripts --offline --aggregate-output --version -v --help -h
  values: -F --filter --filter-prod --reporter --loglevel --registry --store-dir --workspace-concurrency
  flags:
    -g --global: {}
    -C --dir: chdir
  operands: &script-or-program [{ value: project-command, match: tasks }]
  subcommands:
    run run-script: *script
    exec dlx: *exec
    install i add remove rm uninstall un update up upgrade rebuild rb prune dedupe: *install
    link ln unlink: *link
    publish: *publish
    unpublish deprecate: *remote
    dist-tag owner access: *listing
    login logout adduser token: *credentials
    config c: *config
    setup self-update env: &machine { does: [opaque, system], operands: [text...] }
    # These commands and usual script names are not the system programs of the same name.
    &usual-scripts test start watch format clean check sync open preview serve type init view patch size set code: *project
  examples:
    pnpm --filter web test -- --run: opaque
    pnpm format: opaque
    pnpm -r publish: opaque publish
    pnpm deploy:prod: opaque publish
    pnpm db:migrate: opaque outside
    pnpm prisma migrate reset: opaque destroy
    pnpm add -g typescript: opaque system

yarn yarnpkg:
  handler: package
  does: opaque
  switches: -s --silent --frozen-lockfile --immutable --ignore-engines --ignore-scripts --non-interactive --offline --check-files --version -v --help -h
  values: --registry --network-timeout --cache-folder
  flags:
    --cwd: chdir
  operands: *script-or-program
  subcommands:
    run: *script
    exec dlx: *exec
    install add remove upgrade up: *install
    link unlink: *link
    publish: *publish
    tag owner team: *listing
    login logout: *credentials
    config: *config
    npm:
      subcommands:
        publish: *publish
        tag: *listing
        login logout: *credentials
        "*": *project
    global:
      subcommands:
        list bin dir: *project
        "*": *machine
    workspace workspaces:
      does: opaque
      operands: [{ value: argument, repeat: true, match: tasks }]
    *usual-scripts : *project
  examples:
    yarn: opaque
    yarn build: opaque
    yarn npm publish: opaque publish
    yarn workspace web deploy: opaque publish
    yarn global add serve: opaque system

bun:
  handler: package
  info: --version -v --revision
  does: opaque
  switches: -b --bun --hot --watch --silent --smol --if-present --no-install --workspaces
  values: -F -r --filter --preload --env-file --conditions
  flags:
    -g --global: {}
    --cwd: chdir
    -e -p --eval --print: { value: code, fills: true }
  operands: *script-or-program
  subcommands:
    run:
      does: opaque
      operands: *script-or-program
      subcommands:
        *usual-scripts : *project
    x: *exec
    exec: { does: opaque, operands: [bash] }
    install i add a remove rm update: *install
    link unlink: *link
    publish: *publish
    upgrade: *machine
    *usual-scripts : *project
  examples:
    bun run lint: opaque
    bun run format: opaque
    bun test src: opaque
    bun run release: opaque publish
    bun add -g typescript: opaque system

corepack:
  does: opaque
  operands: [project-command]
  subcommands:
    enable disable: *machine
    prepare install use up pack: *project
  examples:
    corepack pnpm test: opaque
    corepack pnpm publish: opaque publish
    corepack enable: opaque system

nx rush moon gulp grunt: &task-runner
  does: opaque
  values: --filter --scope --projects --exclude
  flags:
    -t --target --targets: { value: text, match: tasks }
  operands: [{ value: argument, repeat: true, match: tasks }]
  examples:
    nx run-many -t deploy: opaque publish

turbo run-s run-p npm-run-all nr:
  <<: *task-runner
  handler: package
  examples:
    turbo run build --filter=deploy-tools: opaque

lerna:
  <<: *task-runner
  handler: package
  subcommands:
    version:
      does: [opaque, publish]
      flags:
        --no-push --no-git-tag-version: { instead: opaque }
      switches: -y --yes --conventional-commits
      operands: [text]
  examples:
    lerna publish: opaque publish
    lerna version --yes: opaque publish
    lerna version patch --no-push: opaque

semantic-release release-it np bumpp gh-pages surge chromatic clean-publish pkg-pr-new:
  does: [opaque, publish]
  flags:
    --dry-run --help --version: { instead: opaque }
  operands: [argument...]
  examples:
    npx semantic-release: opaque publish
    npx semantic-release --dry-run: opaque

changeset changesets vsce ovsx jsr web-ext electron-forge:
  subcommands:
    publish unpublish sign: *publish
    login logout: *credentials
    "*": *project
  examples:
    changeset status: opaque
    vsce publish: opaque publish

electron-builder:
  does: opaque
  flags:
    -p --publish: { value: text, match: { never: [], "*": publish } }
  operands: [argument...]
  examples:
    electron-builder --publish always: opaque publish

prettier eslint biome oxlint stylelint:
  does: opaque
  values: -c --config --ext --ignore-path --ignore-pattern --log-level --max-warnings --format --parser --plugin --rule
  flags:
    -w --write --fix: { turns: { name: write } }
    -o --output-file: write
  operands: [name...]
  examples:
    prettier --write src: opaque
    prettier --write {OUT}/a.txt: opaque outside

tsc:
  does: opaque
  flags:
    --outDir --declarationDir: mkdir
    --outFile: write
  operands: [argument...]
  examples:
    tsc --noEmit: opaque
    tsc --outDir {OUT}: opaque outside

husky lefthook simple-git-hooks:
  does: [opaque, system]
  subcommands:
    install init add set uninstall: *machine
    "*": *project
  examples:
    husky: opaque system
    lefthook run pre-commit: opaque

kill-port fkill:
  does: outside
  operands: [text...]
  examples:
    npx kill-port 3000: opaque outside
