# Python package managers and project tools.

pip pip3 pip3.*:
  info: --help --version -V
  switches: -q -v --quiet --verbose --isolated --no-cache-dir --no-color --no-input --disable-pip-version-check --require-virtualenv
  values: --cache-dir --proxy --python --retries --timeout --trusted-host
  subcommands:
    install uninstall: &install
      does: opaque
      switches: -U -y --upgrade --yes --no-deps
      values: -i --index-url --extra-index-url
      flags:
        -c -e -r --constraint --editable --requirement: argument
        -t --target --prefix --root: mkdir
        --user --system --break-system-packages: { does: system }
      operands: [argument...]
    download wheel:
      does: opaque
      flags:
        -d -w --dest --wheel-dir: mkdir
      operands: [argument...]
    config:
      subcommands:
        # An index address often holds a password.
        list get debug: { does: [opaque, secret], operands: [text] }
        "*": &outside { does: [opaque, outside], operands: [text...] }
    "*": &project { does: opaque, operands: [argument...] }
  examples:
    pip install -r a.txt: opaque
    pip show requests: opaque
    pip install --target {OUT} requests: opaque outside
    pip install --break-system-packages requests: opaque system
    pip config set global.index-url https://example.invalid: opaque outside

uv:
  info: --help --version -V
  switches: -n -q -v --no-cache --quiet --verbose --offline --no-config --no-progress --native-tls
  values: --cache-dir --color --config-file --project
  flags:
    --directory: chdir
  worst: publish
  subcommands:
    run: &run
      does: opaque
      switches: >-
        -m -s --module --script --active --all-extras --all-groups --all-packages --dev --frozen --isolated --locked --no-dev
        --no-project --no-sync --refresh
      values: -p -w --python --with --with-editable --with-requirements --extra --group --only-group --no-group --package --from --env-file --index --index-url --spec
      operands: [project-command]
    pip:
      subcommands:
        install uninstall sync: *install
        "*": *project
    venv: &venv
      does: opaque
      values: -p --python --prompt
      flags:
        --clear: { turns: { mkdir: remove-tree } }
      operands: [mkdir...]
    tool:
      subcommands:
        run: *run
        list dir: *project
        "*": &machine { does: [opaque, system], operands: [text...] }
    python:
      subcommands:
        install uninstall upgrade: *outside
        update-shell: *machine
        "*": *project
    self:
      subcommands:
        update: *machine
        "*": *project
    publish: &publish
      does: [opaque, publish]
      flags:
        --dry-run: { instead: opaque }
      operands: [argument...]
    auth: &credentials { does: [opaque, secret], operands: [text...] }
    "*": *project
  examples:
    uv sync --all-extras: opaque
    uv run --with pytest pytest -q: opaque
    uv run twine upload a.txt: opaque publish
    uv publish: opaque publish
    uv tool install ruff: opaque system
    uv pip install --system requests: opaque system

uvx:
  <<: *run
  examples:
    uvx ruff check: opaque
    uvx twine upload a.txt: opaque publish

pipx:
  subcommands:
    run: *run
    list environment: *project
    "*": *machine
  examples:
    pipx run black .: opaque
    pipx install black: opaque system

poetry pdm hatch pipenv rye flit maturin:
  switches: -n -q -v --no-ansi --no-interaction --quiet --verbose
  values: -e -P --env --project
  flags:
    -C --directory: chdir
  subcommands:
    run: { does: opaque, operands: [{ value: project-command, match: tasks }] }
    publish upload: *publish
    self: *machine
    config:
      does: opaque
      switches: --list --local
      operands: [{ value: text, match: { "*token* http-basic*": secret } }, { value: text, repeat: true, does: outside }]
    "*": *project
  examples:
    poetry run pytest: opaque
    poetry publish --build: opaque publish
    poetry config pypi-token.pypi value: opaque outside secret

twine:
  subcommands:
    check: *project
    "*": *publish
  worst: publish
  examples:
    twine check a.txt: opaque
    twine upload a.txt: opaque publish

venv virtualenv:
  <<: *venv
  examples:
    virtualenv .venv: opaque
    virtualenv {OUT}/env: opaque outside

tox nox invoke inv poe:
  does: opaque
  flags:
    -e -s --session: { value: text, match: tasks }
  operands: [{ value: argument, repeat: true, match: tasks }]
  examples:
    tox -e py313: opaque
    nox -s publish: opaque publish

black isort autopep8 yapf:
  does: opaque
  values: -l --config --line-length --profile
  flags:
    --check --check-only --diff: { turns: { write: name } }
  operands: [write...]
  examples:
    black --check {OUT}: opaque
    black {OUT}/a.txt: opaque outside

ruff:
  info: --help --version -V
  values: --config --select --ignore --output-format --line-length
  subcommands:
    format:
      does: opaque
      flags:
        --check --diff: { turns: { write: name } }
      operands: [write...]
    check:
      does: opaque
      flags:
        --fix: { turns: { name: write } }
      operands: [name...]
  examples:
    ruff check --fix src: opaque
    ruff format {OUT}: opaque outside

pre-commit prek:
  subcommands:
    install uninstall init-templatedir: *machine
    "*": *project
  examples:
    pre-commit run --all-files: opaque
    pre-commit install: opaque system

mkdocs mike:
  subcommands:
    gh-deploy deploy delete: *publish
    "*": *project
  examples:
    mkdocs build --strict: opaque
    mkdocs gh-deploy: opaque publish

hf huggingface-cli wandb kaggle dvc:
  subcommands:
    upload upload-large-folder push sync repo repo-files tag jobs submit: *publish
    login logout auth: *credentials
    competitions datasets kernels:
      subcommands:
        submit create version push delete: *publish
        "*": *project
    gc destroy delete-cache: { does: [opaque, destroy], operands: [text...] }
    "*": *project
  examples:
    kaggle competitions submit -f a.txt: opaque publish
    hf upload team/model a.txt: opaque publish
