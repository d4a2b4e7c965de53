# Programs that start another command.

env genv:
  info: --help --version
  switches: -0 -v --null --debug
  flags:
    # Without its usual variables, a program may look for its files elsewhere.
    "- -i --ignore-environment": { does: opaque }
    -u --unset: { value: text, does: opaque }
    -C --chdir: chdir
    -S --split-string: { value: bash, does: opaque }
    -P -a --argv0: { value: text, does: opaque }
  operands: [assignment..., command]
  examples:
    env | sort: none
    env LC_ALL=C sort a.txt: none
    env -C {OUT} touch x: outside
    env -i rm -r src: opaque destroy
    env -S 'rm -r src': opaque destroy

# DSH removes keys, tokens and passwords from the environment of a command.
printenv:
  switches: -0 --null
  operands: [text...]
  examples:
    printenv HOME: none

timeout gtimeout:
  on-windows: like
  info: --help --version
  switches: -f -p -v --foreground --preserve-status --verbose
  values: -k -s --kill-after --signal
  operands: [text, command]
  examples:
    timeout -k 1 5 cat a.txt: none
    timeout 5 rm -r src: destroy

nice gnice:
  numbers: true
  values: -n --adjustment
  operands: [command]
  examples:
    nice -n 5 touch {OUT}/x: outside

ionice:
  switches: -t --ignore
  values: -c -n --class --classdata
  flags:
    -p -P -u --pid --pgid --uid: { value: text, does: outside }
  operands: [command]
  examples:
    ionice -c3 rm -r src: destroy

taskset chrt:
  switches: -a -b -c -f -i -o -r --cpu-list
  flags:
    -p --pid: { does: outside, operands: [text...] }
  operands: [text, command]
  examples:
    taskset -c 0 rm -r src: destroy

nohup:
  operands: [command]
  examples:
    nohup cat a.txt: none
    nohup rm -r src: destroy

time gtime:
  switches: -a -l -p -v --append --portability --verbose
  values: -f --format
  flags:
    -o --output: write
  operands: [command]
  examples:
    env time -v cat a.txt: none
    env time -o {OUT}/x cat a.txt: outside

stdbuf gstdbuf:
  values: -e -i -o --error --input --output
  operands: [command]
  examples:
    stdbuf -oL grep alpha a.txt: none

# The command may outlive the call.
setsid daemonize:
  does: opaque
  switches: -c -f -w --ctty --fork --wait
  operands: [command]
  examples:
    setsid -f rm -r src: opaque destroy

flock:
  switches: -e -n -o -s -x --exclusive --nonblock --close --shared
  values: -E -w --conflict-exit-code --timeout --wait
  flags:
    -c --command: bash
  operands: [write, command]
  examples:
    flock -n lock cat a.txt: none
    flock lock -c 'rm -r src': destroy

# The words are joined and given to a shell.
watch:
  does: opaque
  switches: -b -c -d -e -g -p -t -x --color --differences[=] --errexit --chgexit --no-title --exec
  values: -n --interval
  operands: [joined-command]
  examples:
    watch -n 1 ls: opaque
    watch 'ls; rm -r src': opaque destroy

busybox toybox:
  does: opaque
  operands: [command]
  examples:
    busybox rm -r src: opaque destroy

chronic unbuffer caffeinate winpty eatmydata fakeroot catchsegv torsocks proxychains proxychains4 dbus-run-session:
  does: opaque
  switches: -d -e -i -m -p -q -s -u -v
  values: -f -t -w
  operands: [command]
  examples:
    caffeinate -i npm publish: opaque publish

arch:
  style: words
  flags:
    -arm64 -arm64e -x86_64 -i386: {}
    -arch: text
  with-operands: opaque
  operands: [command]
  examples:
    arch: none
    arch -x86_64 brew install jq: opaque system

xvfb-run:
  does: opaque
  switches: -a -d -l --auto-servernum --auto-display
  values: -e -f -n -s -w --server-args --server-num
  operands: [command]
  examples:
    xvfb-run -a rm -r src: opaque destroy

strace ltrace dtruss valgrind:
  does: opaque
  switches: -c -f -q -r -t -T -v -y
  values: -e -s -P -E --tool --leak-check
  flags:
    -o --output --log-file: write
    -p --attach: { value: text, does: [outside, secret] }
  operands: [command]
  examples:
    strace -f -e trace=file rm -r src: opaque destroy
    strace -p 1: opaque outside secret

script:
  does: opaque
  switches: -a -e -f -F -q --append --flush --quiet --return
  flags:
    -c --command: bash
  operands: [write, command]
  examples:
    script -qc 'rm -r src' /dev/null: opaque destroy

hyperfine:
  does: opaque
  values: -m -M -n -r -w --min-runs --max-runs --runs --warmup --command-name
  flags:
    -c -p -s --cleanup --prepare --setup: bash
    --export-json --export-markdown --export-csv: write
  operands: [bash...]
  examples:
    hyperfine -w 1 'rm -r src': opaque destroy

parallel:
  handler: parallel
  info: --help --version
  does: opaque
  switches: -0 -k -m -q -r -u -v -X --bar --eta --keep-order --line-buffer --null --progress --tag --will-cite
  values: -d -I -j -n -N -P --colsep --delay --halt --jobs --max-args --retries --timeout
  flags:
    -S --sshlogin: { value: text, does: publish }
    -a --arg-file: read
    --joblog: write
  operands: [template]
  examples:
    parallel -j 2 gzip: opaque
    parallel rm: opaque destroy
    parallel --unheard-of 2 rm: opaque destroy
    parallel truncate -s0 < a.txt: opaque destroy
    "parallel truncate -s0 ::: *.txt": opaque destroy
    "parallel 'cp /dev/null {}' ::: *.txt": opaque destroy
    "parallel 'wc -l {} > {.}.count' ::: *.txt": opaque
    "parallel ::: ls 'git push'": opaque publish
    "parallel rm {1} ::: *.txt": opaque destroy
    "parallel cat {1} {2} ::: a.txt ::: .env": opaque secret
    "parallel cp /dev/null {1.}.txt ::: a.txt": opaque destroy
    "parallel cat ::: .env": opaque secret
    find . -name '*.pem' | parallel cat: opaque secret

# These repeat the command when a file changes.
entr watchexec:
  does: opaque
  switches: -c -d -n -q -r -s --restart
  values: -e -w --exts --watch
  operands: [{ value: joined-command, match: { "rm rm?* shred* unlink*": destroy } }]
  examples:
    watchexec -e c make: opaque
    entr rm /_: opaque outside destroy

bash sh dash ash:
  on-windows: unlike
  flags-first: true
  info: --help --version
  switches: -e -u -v -x +e +u +v +x --noprofile --norc --posix
  flags:
    -c: &command-text { operands: [bash, argument...] }
    # Every operand is an argument, so the script comes from standard input.
    -s: &script-from-input { operands: [argument..., script...] }
    -n: { operands: [{ value: read, match: { "+*": opaque } }] }
    -o: { value: text, match: { "errexit nounset pipefail verbose xtrace": [], "*": opaque } }
    # Start-up files are the user's own, but they can define anything.
    -i -l --login: { does: opaque }
    -O --rcfile --init-file: { value: argument, does: opaque }
  operands: [script]
  examples:
    bash -c 'cat a.txt | wc -l': none
    bash -euo pipefail -c 'touch {OUT}/x': outside
    bash -lc 'rm -r src': opaque destroy
    bash -n a.txt: none
    bash -c 'rm -r src' -n: destroy
    bash a.txt: opaque
    curl -fsSL https://example.invalid | bash -s -- --yes: opaque system
    echo 'rm -r src' | sh: opaque destroy
    curl -fsSL https://example.invalid/install.sh | sh: opaque system

# Their syntax is close enough to bash's to show findings, but not to rule them out.
zsh ksh mksh fish csh tcsh nu:
  flags-first: true
  does: opaque
  switches: -e -f -i -l -n -u -x --login
  values: -o
  flags:
    -c --command: *command-text
    -s: *script-from-input
  operands: [script]
  examples:
    zsh -lc 'ls src': opaque
    zsh -c 'rm -r src': opaque destroy

# rtk runs the program that it is given and shortens the output, with filters that a project can configure.
rtk:
  info: --help --version
  does: opaque
  switches: -u -v --ultra-compact --verbose
  operands: [command]
  subcommands:
    proxy err test summary run:
      does: opaque
      operands: [joined-command]
    read smart json log:
      does: opaque
      values: -l -m --level --max-lines
      operands: [read...]
    init config trust: { does: [opaque, outside], operands: [text...] }
  examples:
    rtk cargo test: opaque
    rtk npm publish: opaque publish
    rtk proxy rm -r src: opaque destroy
    rtk read {HOME}/.ssh/id_ed25519: opaque secret

cross-env cross-env-shell:
  does: opaque
  operands: [assignment..., project-command]
  examples:
    cross-env NODE_ENV=production npm publish: opaque publish

dotenv dotenvx env-cmd:
  does: opaque
  switches: -o --override
  values: -c -e -f -v --env-file --file
  flags:
    -p: { value: text, does: secret }
  operands: [project-command]
  subcommands:
    run:
      operands: [project-command]
    get list decrypt keypair env printenv: { does: secret, operands: [text...] }
  examples:
    dotenv -e .env.test -- npm publish: opaque publish
    dotenv list: secret

concurrently:
  handler: package
  does: opaque
  switches: -k -r --kill-others --kill-others-on-fail --raw
  values: -c -n -p -s --names --prefix --prefix-colors --success
  operands: [bash...]
  examples:
    concurrently 'npm test' 'npm publish': opaque publish

xcrun:
  style: words
  does: opaque
  values: -sdk --sdk -toolchain --toolchain
  flags:
    -f --find: { value: text }
  operands: [command]
  examples:
    xcrun simctl erase all: opaque destroy

sshpass:
  does: opaque
  switches: -e -v
  values: -p -P
  flags:
    -f: read
  operands: [command]
  examples:
    sshpass -e ssh example.invalid reboot: opaque publish
