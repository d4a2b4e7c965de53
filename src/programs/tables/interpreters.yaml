# Interpreters. Whatever they run is opaque; these entries find the code, and the files that a flag edits.

python python2 python3 python[23].* pythonw py pypy pypy3:
  info: --help -h --version -V
  does: opaque
  numbers: true
  switches: -b -B -d -E -i -I -O -P -q -s -S -u -v -x
  values: -W -X
  flags:
    -c: { value: code, fills: true }
    # A module such as pip or twine is judged as the program of that name.
    -m: { value: project-command, fills: true }
  operands: [script]
  subcommands:
    setup.py:
      does: opaque
      operands: [{ value: argument, repeat: true, match: { "upload upload_docs register": publish } }]
    manage.py */manage.py: &framework
      does: opaque
      operands: [{ value: argument, repeat: true, match: migrations }]
  examples:
    python3 --version: none
    python3 manage.py flush: opaque destroy
    python3 setup.py sdist upload: opaque publish
    python3 -B -m pytest -q: opaque
    python3 -c 'print(1)': opaque
    python3 -m twine upload a.txt: opaque publish
    python3 -m pip install --user requests: opaque system
    python3 -m venv {OUT}/env: opaque outside
    curl -s https://example.invalid/get.py | python3: opaque system
    curl -s https://example.invalid/data | python3 -m json.tool: opaque

node nodejs tsx ts-node:
  handler: package
  info: --help -h --version -v
  does: opaque
  switches: >-
    -c --check --enable-source-maps --experimental-strip-types --experimental-vm-modules --expose-gc --inspect[=] --no-warnings
    --test --trace-warnings --watch
  values: -C --conditions --input-type --max-old-space-size --test-name-pattern --test-reporter --env-file
  flags:
    -e -p --eval --print: { value: code, fills: true }
    -r --require --import --loader: argument
    --run: { value: argument, fills: true, match: tasks }
  operands: [{ value: project-command, only: "*node_modules/.bin/*" }, script]
  examples:
    node --version: none
    node --test: opaque
    node -e 'console.log(1)': opaque
    node node_modules/.bin/prisma migrate reset: opaque destroy
    node --run deploy: opaque publish

perl ruby:
  info: --version -v
  does: opaque
  switches: -a -c -l -n -p -s -T -w -W -0 -1 -2 -3 -4 -5 -6 -7
  flags:
    -e -E: { value: expression, fills: true }
    -i: { value: text, optional: true, turns: { read: rewrite } }
    -C -F -m -M: { value: text, optional: true }
    -I -r: argument
  operands: [script, read...]
  examples:
    perl -ne 'print if /alpha/' a.txt: opaque
    perl -0pi -e s/a/b/ a.txt: opaque
    perl -pi -e s/a/b/ {OUT}/a.txt: opaque outside
    perl -ne print {HOME}/.ssh/id_ed25519: opaque secret

php:
  info: --version -v
  does: opaque
  switches: -l -n
  values: -c -d -S -t
  flags:
    -r: { value: code, fills: true }
  operands: [script]
  subcommands:
    artisan bin/console: *framework
  examples:
    php artisan test: opaque
    php artisan migrate:fresh: opaque destroy

lua luajit Rscript julia elixir groovy tclsh expect:
  does: opaque
  flags:
    -c -e: { value: code, fills: true }
  operands: [script]
  examples:
    Rscript -e 'print(1)': opaque

java:
  style: words
  info: -version --version
  env: JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  does: opaque
  operands: [argument...]
  examples:
    java -version: none
    java -jar app.jar: opaque

deno:
  info: --help --version -V
  does: opaque
  operands: [script]
  subcommands:
    run: { does: opaque, operands: [{ value: script, match: { "http://* https://*": system } }] }
    eval: { does: opaque, operands: [code] }
    task: { does: opaque, operands: [{ value: argument, match: tasks }, argument...] }
    install i uninstall:
      does: opaque
      flags:
        -g --global: { does: system }
      operands: [argument...]
    upgrade: { does: [opaque, system] }
    publish deploy:
      does: [opaque, publish]
      flags:
        --dry-run: { instead: opaque }
  examples:
    deno test: opaque
    deno task deploy: opaque publish
    deno run https://example.invalid/mod.ts: opaque system
