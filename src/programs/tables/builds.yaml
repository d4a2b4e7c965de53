# Build tools, and the package managers of compiled and other languages.

make gmake mingw32-make just ninja:
  info: --help --version
  does: opaque
  switches: -B -k -n -s -j --dry-run --silent --list
  flags:
    -C --directory: chdir
    -f --file --makefile --justfile --taskfile: argument
  operands: [{ value: argument, repeat: true, match: tasks }]
  examples:
    make -j4 test: opaque
    make -j$(nproc): opaque
    make -n: opaque
    make -C src deploy: opaque publish
    just release: opaque publish

cmake:
  style: words
  info: --help --version
  does: opaque
  values: -G -D -S -P --config --preset
  flags:
    -B --build: mkdir
    --install: { value: name, does: outside }
    -t --target: { value: text, match: tasks }
    -E: project-command
  operands: [argument...]
  examples:
    cmake -S . -B build: opaque
    cmake -B {OUT}/build: opaque outside
    cmake -E rm -rf src: opaque destroy

gcc g++ cc c++ clang clang++ rustc swiftc:
  style: words
  does: opaque
  flags:
    -o: write
  operands: [argument...]
  examples:
    cc -O2 -o main src/main.c: opaque
    cc -o {OUT}/main src/main.c: opaque outside

# rust-toolchain.toml can name any folder as the toolchain, so even --version is opaque.
cargo cross:
  does: opaque
  switches: -q -v -V -h --quiet --verbose --version --help --list --frozen --locked --offline
  values: -Z --color --config
  flags:
    -C: chdir
  worst: publish
  subcommands:
    <<: &cargo-commands
      publish release: &publish
        does: [opaque, publish]
        switches: --allow-dirty --no-verify --workspace
        values: -p --package --registry
        flags:
          --dry-run: { instead: opaque }
        operands: [argument...]
      yank owner: &remote { does: [opaque, publish], operands: [text...] }
      login logout: &credentials { does: [opaque, secret], operands: [text...] }
      install uninstall binstall:
        does: [opaque, system]
        switches: -f --force
        values: --path --git --version --features
        flags:
          --list: { instead: opaque }
          --root: { value: mkdir, instead: opaque }
        operands: [text...]
      new init: { does: opaque, values: --name --vcs --edition, operands: [mkdir], default: . }
      make xtask ws workspaces hack: &tasks { does: opaque, operands: [{ value: argument, repeat: true, match: tasks }] }
      sqlx: { does: opaque, operands: [{ value: text, repeat: true, match: { "drop reset": destroy, "run revert setup": outside } }] }
      "*": &project { does: opaque, operands: [argument...] }
    "+*": { does: opaque, worst: publish, subcommands: *cargo-commands }
  examples:
    cargo test --workspace -- --nocapture: opaque
    cargo +nightly fmt: opaque
    cargo publish --dry-run: opaque
    cargo +stable publish: opaque publish
    cargo install ripgrep: opaque system
    cargo login: opaque secret

rustfmt:
  does: opaque
  values: --config --config-path --edition --emit
  flags:
    --check: { turns: { edit: read } }
  operands: [edit...]
  examples:
    rustfmt {OUT}/a.txt: opaque outside

go:
  style: words
  flags:
    -C: chdir
  subcommands:
    build test:
      does: opaque
      values: -run -bench -tags -ldflags -count -timeout
      flags:
        -o -coverprofile: write
      operands: [argument...]
    run: { does: opaque, operands: [{ value: argument, match: { "*/deploy */publish */release": publish } }, argument...] }
    install: &machine { does: [opaque, system], operands: [text...] }
    env:
      does: opaque
      flags:
        -w -u: { does: outside }
      operands: [text...]
    "*": *project
  examples:
    go test ./... -run TestOne -count=1: opaque
    go build -o {OUT}/tool .: opaque outside
    go install example.invalid/tool@latest: opaque system
    go env -w GOFLAGS=-mod=mod: opaque outside

gofmt:
  style: words
  switches: -d -e -l -s
  values: -r
  flags:
    -w: { turns: { read-visible: write-tree } }
  operands: [read-visible...]
  examples:
    gofmt -s -w src: none
    gofmt -w {OUT}/a.txt: outside

goimports gofumpt shfmt clang-format:
  style: words
  does: opaque
  flags:
    -w -i: { turns: { name: write } }
  operands: [name...]
  examples:
    clang-format -i {OUT}/a.txt: opaque outside

shellcheck:
  info: --help --version
  switches: -a -x --norc --external-sources --check-sourced
  values: -e -f -i -o -s -S --exclude --format --include --enable --shell --severity
  operands: [read...]
  examples:
    shellcheck -S warning a.txt: none

goreleaser:
  does: [opaque, publish]
  flags:
    --snapshot: { instead: opaque }
    --clean: {}
  subcommands:
    build check init healthcheck: *project
    "*": { does: [opaque, publish] }
  examples:
    goreleaser check: opaque
    goreleaser release --clean: opaque publish

mvn mvnw gradle gradlew sbt ant lein bazel bazelisk:
  style: words
  does: opaque
  values: -pl -P -x --tests --projects --exclude-task
  operands:
    - value: argument
      repeat: true
      match:
        "*deploy* *publish* release release:* *:release *upload* jib jib:build *:jib *push": publish
        "*publishToMavenLocal publishLocal publishM2": []
        "flywayClean flyway:clean liquibase:dropAll dropAll": destroy
        "flywayMigrate flyway:migrate liquibase:update": outside
  examples:
    mvn -q clean verify: opaque
    gradle assembleRelease publishToMavenLocal: opaque
    mvn clean deploy: opaque publish
    gradle :app:publish: opaque publish

# `dotnet publish` only builds a folder, unless it is given a profile.
dotnet:
  style: words
  does: opaque
  subcommands:
    build publish pack new:
      does: opaque
      flags:
        -o --output: mkdir
        -p --property: { value: text, match: { "PublishProfile=*": publish } }
      operands: [argument...]
    nuget:
      subcommands:
        push delete: *remote
        add remove update enable disable trust: &outside { does: [opaque, outside], operands: [text...] }
        "*": *project
    tool:
      subcommands:
        install uninstall update:
          does: opaque
          flags:
            -g --global: { does: system }
            --tool-path: mkdir
          operands: [text...]
        "*": *project
    workload:
      subcommands:
        list search: *project
        "*": *machine
    dev-certs: *machine
    user-secrets: *credentials
    ef:
      subcommands:
        database:
          subcommands:
            drop: &destroy { does: [opaque, destroy], operands: [text...] }
            "*": *outside
        "*": *project
    "*": *project
  examples:
    dotnet build -c Release --no-restore: opaque
    dotnet nuget push a.txt: opaque publish
    dotnet tool install -g dotnet-ef: opaque system
    dotnet ef database drop: opaque destroy

nuget:
  subcommands:
    push delete: *remote
    setapikey: *credentials
    "*": *project
  examples:
    nuget push a.txt: opaque publish

gem:
  subcommands:
    push yank owner: *remote
    signin signout: *credentials
    install i uninstall update cleanup pristine: *machine
    "*": *project
  examples:
    gem build a.txt: opaque
    gem push a.txt: opaque publish
    gem install rails: opaque system

bundle bundler:
  does: opaque
  subcommands:
    exec e: { does: opaque, operands: [project-command] }
    "*": *project
  examples:
    bundle exec rspec: opaque
    bundle exec rake release: opaque publish

rails:
  <<: *tasks
  subcommands:
    runner r: { does: opaque, values: -e --environment, operands: [code] }
  examples:
    rails test: opaque
    rails db:drop: opaque destroy
    rails runner User.count: opaque
    rails runner User.delete_all: opaque destroy

rake task mage mix:
  <<: *tasks
  examples:
    rake db:drop: opaque destroy
    mix hex.publish: opaque publish

composer:
  <<: *tasks
  subcommands:
    global self-update selfupdate: *machine
    config:
      does: opaque
      flags:
        -g --global: { does: outside }
      operands: [{ value: text, repeat: true, match: { "*oauth* *token* http-basic* bearer*": secret } }]
    require remove update show why: *project
  examples:
    composer install: opaque
    composer global require laravel/installer: opaque system
    composer run deploy: opaque publish

dart flutter:
  subcommands:
    pub:
      subcommands:
        publish: *publish
        global: *machine
        login logout token: *credentials
        "*": *project
    upgrade downgrade channel config install: *outside
    "*": *project
  examples:
    flutter test: opaque
    dart pub publish: opaque publish

pod:
  subcommands:
    trunk: *remote
    repo:
      subcommands:
        push: *remote
        "*": *project
    "*": *project
  examples:
    pod install: opaque
    pod trunk push: opaque publish

cabal stack luarocks opam conan vcpkg:
  subcommands:
    upload publish: *remote
    "*": *project
  examples:
    cabal upload a.txt: opaque publish

# A lane usually signs and uploads an app.
fastlane altool notarytool:
  does: [opaque, publish]
  operands: [argument...]
  subcommands:
    lanes list test tests scan: *project
  examples:
    fastlane beta: opaque publish

simctl:
  subcommands:
    list: { does: inspect, switches: -j --json, operands: [text...] }
    erase delete: *destroy
    "*": *outside
  examples:
    xcrun simctl boot iPhone: opaque outside

adb fastboot:
  values: -s -t
  worst: outside
  subcommands:
    devices version logcat: *project
    flash erase format uninstall: *destroy
    "*": *outside
  examples:
    adb devices: opaque
    adb -s one shell ls: opaque outside

# Their arguments select tests, so a word such as `deploy` among them means nothing.
pytest py.test unittest jest vitest mocha ava playwright cypress rspec phpunit pest ctest bats ginkgo gotestsum:
  <<: *project
  examples:
    pytest -k deploy: opaque
    npx vitest run release: opaque
