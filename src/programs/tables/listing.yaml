# Programs that list or describe files. A flag that takes a value in only one of GNU and BSD is listed as a switch
# where its value can pass for a name.

ls gls dir vdir:
  info: --help --version
  switches: >-
    -b -B -c -C -d -D -e -f -F -g -G -h -H -i -I -k -l -L -m -n -N -o -O -p -P -q -Q -r -R -s -S -t -T -u -U -v -w -W
    -x -X -Z -1 -@ --author --escape --ignore-backups --color[=] --directory --dired --classify[=]
    --file-type --full-time --group-directories-first --no-group --human-readable --si --dereference-command-line
    --hyperlink[=] --inode --kibibytes --dereference --numeric-uid-gid --literal --hide-control-chars --show-control-chars
    --quote-name --reverse --recursive --size --context --zero
  values: --block-size --format --hide --ignore --indicator-style --quoting-style --sort --time --time-style --tabsize --width
  flags:
    -a -A --all --almost-all: { lists: true, unless: -l }
  operands: [name...]
  default: .
  examples:
    ls -la src {OUT}: none
    ls -lt --time-style=long-iso: none
    ls {HOME}/.ssh: none

eza exa lsd:
  info: --help --version
  switches: -1 -a -A -d -D -f -F -g -h -l -r -R -T -x --all --long --oneline --tree --recurse --reverse --only-dirs --header --icons[=] --color[=] --git-ignore --group-directories-first
  values: -L --level --depth -I --ignore-glob --sort
  operands: [name...]
  examples:
    eza -la --tree -L 2 src: none

tree:
  info: --help --version
  switches: -a -A -c -C -d -D -f -F -g -h -i -J -l -n -N -p -q -Q -r -s -S -t -u -U -v -x -X --dirsfirst --filesfirst --du --si --gitignore --ignore-case --matchdirs --noreport --prune --inodes
  values: -L -I -P --charset --filelimit --sort --timefmt
  flags:
    -o: write
  operands: [name...]
  default: .
  examples:
    tree -a -L 2 -I node_modules: none
    tree -o {OUT}/x: outside

fd fdfind:
  handler: fd
  info: --help -h --version -V
  switches: >-
    -H -I -u -s -i -g -F -a -l -L -p -0 -1 -q --hidden --no-ignore --no-ignore-vcs --no-ignore-parent --unrestricted
    --case-sensitive --ignore-case --glob --regex --fixed-strings --absolute-path --list-details --follow --full-path --print0
    --prune --quiet --show-errors --one-file-system --strip-cwd-prefix[=]
  values: >-
    -d -t -e -E -S -o -c -j --max-depth --min-depth --exact-depth --type --extension --exclude --size --changed-within
    --changed-before --owner --color --threads --max-results --and --format --path-separator
  flags:
    --search-path --base-directory: name
    --ignore-file: read
    -x --exec -X --exec-batch: { value: template, does: opaque }
  operands: [text, name...]
  examples:
    fd -H -e c main src: none
    fd -e txt -x wc -l: opaque
    fd -e c . src -X rm: opaque destroy
    fd -e c . src -x wc \; -x rm: opaque destroy
    fd -e pyc -X rm: opaque
    fd -x sed -i d: opaque destroy
    fd -e txt -x cp /dev/null {}: opaque destroy
    fd -e txt -x mv {} {.}.md: opaque destroy
    fd -e txt -x sh -c 'rm {}': opaque destroy
    fd -H .env -x cat: opaque secret
    fd -HI '^\.env$' -X grep KEY: opaque secret
    fd -x cat \; -e pem: opaque secret
    fd . {HOME}/.ssh -x cat: opaque secret
    fd -H .env -x ls -l: opaque

stat gstat:
  info: --help --version
  switches: -L -f -F -l -n -q -r -s -t -x --dereference --file-system --terse
  values: -c --format --printf --cached
  operands: [name...]
  examples:
    stat -c %s a.txt: none
    stat -f %z a.txt: none

file:
  info: --help --version -v
  switches: -b -h -i -I -k -L -n -N -r -s -z -0 --brief --mime --mime-type --mime-encoding --extension --keep-going --dereference --no-dereference --no-pad --print0 --raw
  values: -e -F --exclude --separator
  flags:
    -f --files-from: read
  operands: [name...]
  examples:
    file -b --mime-type a.txt: none
    file -C -m a.txt: opaque

du gdu:
  info: --help --version
  switches: >-
    -0 -a -A -b -c -D -g -h -H -k -l -L -m -P -s -S -x --null --all --apparent-size --bytes --total --dereference-args
    --human-readable --inodes --dereference --count-links --no-dereference --separate-dirs --si --summarize --time[=] --one-file-system
  values: -B -d -I -t --block-size --max-depth --threshold --time-style --exclude
  operands: [name...]
  default: .
  examples:
    du -sh src {OUT}: none
    du -h --max-depth=1: none

realpath grealpath readlink greadlink:
  info: --help --version
  switches: -e -f -L -m -n -P -q -s -v -z --canonicalize --canonicalize-existing --canonicalize-missing --logical --physical --no-newline --quiet --silent --strip --no-symlinks --zero
  values: --relative-to --relative-base
  operands: [name...]
  examples:
    readlink -f a.txt: none
    realpath --relative-to=src a.txt: none

basename dirname pathchk:
  style: plain
  operands: [text...]
  examples:
    basename src/main.c .c: none

which whereis:
  switches: -a -b -m -s --all
  operands: [text...]
  examples:
    which -a node python3: none

locate plocate mlocate:
  switches: -b -c -e -i -w -0 -A --basename --count --existing --ignore-case --regex --null
  values: -l -n -r --limit --regexp
  operands: [text...]
  examples:
    locate -i main.c: none

mdfind:
  style: words
  switches: -count -literal -0
  values: -name -onlyin -attr
  operands: [text...]
  examples:
    mdfind -name main.c: none

mdls lsattr getfacl namei:
  switches: -a -d -l -p -R
  operands: [name...]
  examples:
    namei -l src/main.c: none

# Line counters print numbers only.
tokei scc:
  info: --help --version
  switches: --files --by-file --hidden --no-ignore --compact
  values: --exclude --exclude-dir --sort
  operands: [name...]
  examples:
    tokei src: none
