# Version and environment managers.

mise rtx:
  info: --help --version
  does: opaque
  switches: -q -v -y --quiet --verbose --yes
  values: -E -j --env --jobs
  flags:
    -C --cd: chdir
  operands: &tasks [{ value: argument, repeat: true, match: tasks }]
  subcommands:
    run r watch w: { does: opaque, operands: *tasks }
    exec x:
      does: opaque
      flags:
        -c --command: bash
      operands: [{ value: text, repeat: true, only: "*@*" }, project-command]
    use u set unset:
      does: opaque
      flags:
        -g --global: { does: outside }
      operands: [text...]
    env e: { does: [opaque, secret] }
    trust untrust uninstall prune upgrade up settings: { does: [opaque, outside], operands: [text...] }
    self-update implode: { does: [opaque, system] }
  examples:
    mise run lint: opaque
    mise run deploy:prod: opaque publish
    mise exec node@22 -- npm publish: opaque publish
    mise use -g node@22: opaque outside

direnv:
  subcommands:
    exec: { does: opaque, operands: [name, project-command] }
    # The user's own shell will then run the file.
    allow permit grant: { does: system, operands: [name] }
    export dump: { does: [opaque, secret], operands: [text] }
    "*": &unknown { does: opaque, operands: [argument...] }
  examples:
    direnv exec . npm publish: opaque publish
    direnv allow: system

asdf pyenv rbenv nodenv goenv jenv nvm fnm volta sdk rvm:
  subcommands:
    exec run:
      does: opaque
      values: --using --node
      operands: [project-command]
    install uninstall global default alias plugin plugin-add reshim rehash update upgrade: { does: [opaque, outside], operands: [text...] }
    "*": *unknown
  examples:
    pyenv versions: opaque
    pyenv global 3.13: opaque outside
    asdf exec npm publish: opaque publish

conda mamba micromamba:
  info: --help --version -V
  switches: -q -y --quiet --yes
  values: -n -c --name --channel
  subcommands:
    run:
      does: opaque
      switches: --live-stream --no-capture-output -v --verbose
      values: -p --prefix
      flags:
        --cwd: chdir
      operands: [project-command]
    # A named environment lives with the installation.
    create install update upgrade: &changes-environment
      does: [opaque, outside]
      values: -f --file
      flags:
        -p --prefix: { value: mkdir, instead: opaque }
      operands: [text...]
    remove uninstall clean rename:
      does: [opaque, outside]
      operands: [text...]
    env:
      subcommands:
        create update: *changes-environment
        remove: { does: [opaque, destroy] }
        "*": *unknown
    config:
      does: opaque
      flags:
        --add --append --prepend --set --remove: { value: text, count: 2, does: outside }
    init: { does: system, operands: [text...] }
    "*": *unknown
  examples:
    conda run -n lab python -m pytest: opaque
    conda run -n lab rm -r src: opaque destroy
    conda install -y numpy: opaque outside
    conda env remove -n lab: opaque destroy
    conda init bash: system

pixi devbox:
  subcommands:
    run r exec x:
      does: opaque
      values: -e --environment --manifest-path
      operands: [{ value: project-command, match: tasks }]
    global self-update: { does: [opaque, system], operands: [text...] }
    upload publish: { does: [opaque, publish], operands: [text...] }
    auth: { does: [opaque, secret], operands: [text...] }
    "*": *unknown
  examples:
    pixi run pytest: opaque
    pixi global install jq: opaque system

rustup:
  subcommands:
    run: { does: opaque, operands: [text, project-command] }
    show which doc help check: *unknown
    toolchain target component override:
      subcommands:
        list: { does: opaque, switches: --installed -v }
        "*": &changes-toolchain { does: [opaque, outside], operands: [text...] }
    self: { does: [opaque, system], operands: [text...] }
    "*": *changes-toolchain
  examples:
    rustup target list --installed: opaque
    rustup default nightly: opaque outside
    rustup run stable cargo publish: opaque publish

nix:
  values: --extra-experimental-features --experimental-features
  subcommands:
    develop shell:
      does: opaque
      flags:
        -c --command: project-command
      operands: [argument...]
    profile upgrade-nix registry store: { does: [opaque, system], operands: [text...] }
    copy: { does: [opaque, publish], operands: [text...] }
    "*": *unknown
  examples:
    nix develop -c npm publish: opaque publish
    nix profile install nixpkgs#jq: opaque system

nix-shell:
  does: opaque
  switches: -p --packages --pure
  flags:
    --run --command: bash
  operands: [argument...]
  examples:
    nix-shell -p jq --run 'rm -r src': opaque destroy
