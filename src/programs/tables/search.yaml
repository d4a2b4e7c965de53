# Programs that search and compare files.

grep egrep fgrep ggrep:
  info: --help --version -V
  env: GREP_OPTIONS
  numbers: true
  switches: >-
    -a -b -c -E -F -G -h -H -i -I -L -n -o -P -q -s -T -U -v -w -x -z -Z --extended-regexp --fixed-strings --basic-regexp
    --perl-regexp --ignore-case --no-ignore-case --word-regexp --line-regexp --null-data --no-messages --invert-match
    --byte-offset --line-number --line-buffered --with-filename --no-filename --only-matching --quiet --silent --text
    --files-without-match --count --initial-tab --null --no-group-separator --color[=] --colour[=] --binary
  values: >-
    -A -B -C -D -m --after-context --before-context --context --devices --max-count --label --binary-files --exclude
    --exclude-dir --group-separator
  flags:
    -e --regexp: { value: text, fills: true }
    -f --file: { value: read, fills: true }
    --exclude-from: read
    # Only names are printed, so a .env in the tree is not shown.
    -l --files-with-matches: { lists: true, turns: { read-tree: read-visible } }
    # A pattern leaves out the dot-files, unless it selects credentials or an --exclude comes first.
    --include: { value: text, match: secret-patterns, unless: -l --files-with-matches --exclude, turns: { read-tree: read-visible } }
    -r -R --recursive --dereference-recursive: { turns: { read: read-tree } }
    -d --directories: { value: text, turns: { read: read-tree } }
  operands: [text, read...]
  default: .
  examples:
    grep -rn --include='*.c' main src: none
    grep -A 2 -e /etc/shadow a.txt: none
    grep -e KEY {HOME}/.ssh/id_ed25519: secret
    grep -r KEY {HOME}/.ssh: secret
    grep -r --include=.env TOKEN src: secret

zgrep zegrep zfgrep bzgrep xzgrep:
  switches: -a -c -E -F -h -H -i -l -n -o -q -v -w
  values: -A -B -C -m
  flags:
    -e: { value: text, fills: true }
  operands: [text, read...]
  examples:
    zgrep -i alpha a.txt: none

rg:
  info: --help -h --version -V --type-list --pcre2-version
  env: RIPGREP_CONFIG_PATH
  switches: >-
    -a -b -c -F -H -i -I -l -L -n -N -o -p -P -q -s -S -U -v -w -x -z -0 --text --byte-offset --count --count-matches
    --fixed-strings --with-filename --no-filename --ignore-case --case-sensitive --smart-case --files-with-matches
    --files-without-match --follow --line-number --no-line-number --only-matching --pretty --pcre2 --no-pcre2 --quiet
    --multiline --multiline-dotall --invert-match --word-regexp --line-regexp --search-zip --null --null-data
    --auto-hybrid-regex --binary --block-buffered --line-buffered --column --no-column --crlf --debug
    --glob-case-insensitive --heading --no-heading --include-zero --json --max-columns-preview --mmap --no-mmap --no-config
    --no-context-separator --no-hidden --no-ignore --no-ignore-dot --no-ignore-exclude --no-ignore-files --no-ignore-global
    --no-ignore-messages --no-ignore-parent --no-ignore-vcs --no-messages --no-require-git --no-unicode --one-file-system
    --passthru --passthrough --sort-files --stats --stop-on-nonmatch --trim --vimgrep
  values: >-
    -A -B -C -d -E -j -m -M -r -t -T --after-context --before-context --context --max-depth --maxdepth --encoding --threads
    --max-count --max-columns --replace --type --type-not --type-add --type-clear --color --colors --context-separator
    --dfa-size-limit --engine --field-context-separator --field-match-separator --max-filesize --path-separator --pre-glob
    --regex-size-limit --sort --sortr
  flags:
    -e --regexp: { value: text, fills: true }
    -f --file: { value: read, fills: true }
    --files: { operands: [name...] }
    --ignore-file: read
    # A glob brings back the hidden and ignored files that it matches.
    -g --glob --iglob: { value: text, match: secret-patterns, unless: --files -l --files-with-matches }
    -. -u --hidden --unrestricted: { turns: { read-visible: read-tree } }
    --pre --hostname-bin: { value: argument, does: opaque }
  operands: [text, read-visible...]
  default: .
  examples:
    rg -n -g '*.c' 'main|start' src: none
    rg --files --hidden -g '!.git': none
    rg -g '.env*' TOKEN: secret
    rg --files -g '.env*': none
    rg KEY {HOME}/.ssh: secret
    rg --pre ./tool.sh alpha: opaque

ag:
  switches: -c -i -l -L -n -o -Q -s -S -v -w --count --ignore-case --literal --nocolor --nogroup --noheading --numbers --vimgrep
  values: -G -m --depth --ignore --ignore-dir
  flags:
    -A -B -C: { value: text, optional: true }
    -u --hidden --unrestricted: { turns: { read-visible: read-tree } }
  operands: [text, read-visible...]
  default: .
  examples:
    ag -i main src: none

# A project's .ackrc can add flags.
ack:
  does: opaque
  operands: [text, read-tree...]
  examples:
    ack KEY {HOME}/.ssh: opaque secret

diff gdiff:
  info: --help --version
  numbers: true
  switches: >-
    -a -b -B -c -d -e -E -i -n -N -p -q -s -t -T -u -w -y -Z --normal --brief --report-identical-files --context[=] --unified[=]
    --ed --rcs --side-by-side --left-column --suppress-common-lines --show-c-function --expand-tabs --initial-tab
    --suppress-blank-empty --no-dereference --new-file --unidirectional-new-file --ignore-case --ignore-tab-expansion
    --ignore-trailing-space --ignore-space-change --ignore-all-space --ignore-blank-lines --text --strip-trailing-cr --minimal
    --speed-large-files --color[=] -r --recursive
  values: >-
    -C -F -I -L -U -W -x --width --show-function-line --label --tabsize --exclude --ignore-matching-lines --line-format
    --old-line-format --new-line-format --unchanged-line-format --changed-group-format --unchanged-group-format
  flags:
    -X --exclude-from: read
    --from-file --to-file: read-tree
  # Even without -r, the files of a folder are compared.
  operands: [read-tree...]
  examples:
    diff -u a.txt {OUT}/a.txt: none
    diff -N {HOME}/.ssh src: secret

cmp:
  switches: -b -l -s --print-bytes --verbose --quiet --silent
  values: -i -n --ignore-initial --bytes
  operands: [read, read, text...]
  examples:
    cmp -s a.txt b.txt: none

diff3 sdiff:
  switches: -A -b -e -E -l -m -s
  flags:
    -o --output: { value: write, does: opaque }
  operands: [read...]
  examples:
    sdiff -s a.txt b.txt: none

# A patch names the files that it changes.
patch gpatch:
  info: --help --version
  does: opaque
  switches: -b -c -e -E -f -l -n -N -s -t -u --backup --batch --binary --force --forward --no-backup-if-mismatch --silent --verbose
  values: -F -p --fuzz --strip
  flags:
    -i --input: read
    -o -r --output --reject-file: write
    -d --directory: chdir
    # `git diff | patch -R` undoes every edit.
    -R --reverse: { does: destroy, unless: --dry-run }
    --dry-run: { instead: [], turns: { edit: read } }
  touches: { .: write }
  operands: [edit, read]
  examples:
    patch -p1 -i a.txt: opaque
    patch --dry-run -p1 -i a.txt: none
    git diff | patch -R -p1: opaque destroy
    patch -d {OUT} -p1: opaque outside
    patch {OUT}/a.txt b.txt: opaque outside
