# Programs that print, filter and reshape text. sed, awk and jq are in languages.yaml.

echo gecho:
  style: plain
  operands: [text...]
  examples:
    echo -n "rm -rf {OUT}": none

seq gseq jot expr factor sleep gsleep yes cal ncal:
  style: plain
  operands: [text...]
  examples:
    seq -w 1 3: none
    sleep 0: none

cat gcat:
  info: --help --version
  switches: -A -b -e -E -n -s -t -T -u -v --show-all --number-nonblank --show-ends --number --squeeze-blank --show-tabs --show-nonprinting
  operands: [read...]
  examples:
    cat -n a.txt {OUT}/a.txt: none
    cat {HOME}/.ssh/id_ed25519: secret

head ghead:
  info: --help --version
  numbers: true
  switches: -q -v -z --quiet --silent --verbose --zero-terminated
  values: -c -n --bytes --lines
  operands: [read...]
  prints: input
  examples:
    head -20 a.txt: none
    head -n 1 {HOME}/.ssh/id_ed25519: secret

tail gtail:
  info: --help --version
  numbers: true
  switches: -f -F -q -r -v -z --follow[=] --quiet --silent --retry --verbose --zero-terminated
  values: -c -n -s --bytes --lines --pid --sleep-interval
  operands: [read...]
  prints: input
  examples:
    tail -n +2 a.txt: none

nl gnl:
  info: --help --version
  switches: -p --no-renumber
  values: >-
    -b -d -f -h -i -l -n -s -v -w --body-numbering --section-delimiter --footer-numbering --header-numbering --line-increment
    --join-blank-lines --number-format --number-separator --starting-line-number --number-width
  operands: [read...]
  examples:
    nl -ba -w3 src/main.c: none

tac gtac rev:
  switches: -b -r --before --regex
  values: -s --separator
  operands: [read...]
  examples:
    tac a.txt: none

# Counts say nothing of the content.
wc gwc:
  info: --help --version
  switches: -c -l -L -m -w --bytes --chars --lines --max-line-length --words
  values: --total
  operands: [name...]
  examples:
    wc -l a.txt b.txt: none

sort gsort:
  on-windows: like
  info: --help --version
  switches: >-
    -b -c -C -d -f -g -h -i -m -M -n -r -R -s -u -V -z --ignore-leading-blanks --dictionary-order --ignore-case
    --general-numeric-sort --ignore-nonprinting --month-sort --human-numeric-sort --numeric-sort --random-sort --reverse
    --version-sort --check[=] --merge --stable --unique --zero-terminated
  values: -k -S -t --key --buffer-size --field-separator --parallel --sort
  flags:
    -o --output: write
    -T --temporary-directory: mkdir
    --compress-program: { value: text, does: opaque }
  operands: [read...]
  prints: input
  examples:
    sort -t, -k2,2n -u a.txt: none
    sort -o {ZONE}/sorted a.txt: none
    sort -uo {OUT}/x a.txt: outside
    sort --compress-program=gzip a.txt: opaque

uniq guniq:
  info: --help --version
  switches: -c -d -D -i -u -z --count --repeated --all-repeated[=] --group[=] --ignore-case --unique --zero-terminated
  values: -f -s -w --skip-fields --skip-chars --check-chars
  operands: [read, write]
  examples:
    uniq -c a.txt: none
    uniq a.txt {OUT}/x: outside

shuf gshuf:
  switches: -r -z --repeat --zero-terminated
  values: -i -n --input-range --head-count
  flags:
    -e --echo: { operands: [text...] }
    -o --output: write
    --random-source: read
  operands: [read]
  examples:
    shuf -n 1 a.txt: none
    shuf -o {OUT}/x a.txt: outside

cut gcut:
  info: --help --version
  switches: -n -s -w -z --complement --only-delimited --zero-terminated
  values: -b -c -d -f --bytes --characters --delimiter --fields --output-delimiter
  operands: [read...]
  examples:
    cut -d, -f1,3 a.txt: none

tr gtr:
  style: plain
  operands: [text...]
  examples:
    cat a.txt | tr -d '\r': none

paste:
  switches: -s -z --serial --zero-terminated
  values: -d --delimiters
  operands: [read...]
  examples:
    paste -sd, a.txt: none

join:
  switches: -i -z --ignore-case --check-order --nocheck-order --header --zero-terminated
  values: -a -e -j -o -t -v -1 -2
  operands: [read, read]
  examples:
    join -t, a.txt b.txt: none

comm:
  switches: -1 -2 -3 -i -z --check-order --nocheck-order --total --zero-terminated
  values: --output-delimiter
  operands: [read, read]
  examples:
    comm -12 a.txt b.txt: none

column:
  switches: -e -J -L -t -x --table --json --fillrows --keep-empty-lines
  values: -c -N -o -R -s --output-width --table-columns --output-separator --table-right --separator
  operands: [read...]
  examples:
    column -t -s, a.txt: none

fold fmt:
  numbers: true
  switches: -b -c -s -u --bytes --spaces --split-only --uniform-spacing
  values: -w --width
  operands: [read...]
  examples:
    fold -sw 80 a.txt: none

expand unexpand:
  on-windows: unlike
  switches: -a --all --initial --first-only
  values: -t --tabs
  # The Windows program of this name writes to a second operand.
  operands: [read]
  examples:
    expand -t 4 a.txt: none

col tsort:
  switches: -b -f -p -x
  operands: [read]
  examples:
    cat a.txt | col -bx: none

numfmt:
  switches: --grouping --header[=]
  values: -d --delimiter --field --format --from --from-unit --padding --round --suffix --to --to-unit
  operands: [text...]
  examples:
    numfmt --to=iec 4096: none

bc:
  switches: -l -q -s --mathlib --quiet
  operands: [read...]
  examples:
    echo 1+1 | bc -l: none

tee gtee sponge:
  info: --help --version
  switches: -i -p --ignore-interrupts --output-error[=]
  flags:
    -a --append: { turns: { overwrite: write } }
  operands: [overwrite...]
  examples:
    tee *.txt: destroy
    tee -a *.txt: none
    echo one | tee -a {ZONE}/log: none
    echo one | tee {OUT}/log: outside

# The pieces are named after the prefix.
split gsplit:
  does: opaque
  switches: -d -e -x --numeric-suffixes[=] --verbose
  values: -a -b -C -l -n --suffix-length --additional-suffix --bytes --line-bytes --lines --number
  flags:
    --filter: bash
  operands: [read, write]
  default: x
  examples:
    split -l 1 a.txt part-: opaque
    split -l 1 a.txt {OUT}/part-: opaque outside

csplit:
  does: opaque
  switches: -k -s -z
  values: -b -n
  flags:
    -f --prefix: write
  operands: [read, text...]
  examples:
    csplit -f {OUT}/part a.txt 1: opaque outside

iconv:
  switches: -c -l -s --list --silent
  values: -f -t --from-code --to-code
  flags:
    -o --output: write
  operands: [read...]
  examples:
    iconv -f latin1 -t utf-8 a.txt: none
    iconv -o {OUT}/x a.txt: outside

dos2unix unix2dos:
  switches: -k -q -v --keepdate --quiet
  operands: [edit...]
  examples:
    dos2unix a.txt: none
    dos2unix {OUT}/a.txt: outside

envsubst:
  operands: [text]
  examples:
    envsubst < a.txt: none

# Without a terminal, pagers copy their input.
less more:
  env: LESSOPEN LESSCLOSE LESSKEY*
  switches: -F -i -N -r -R -S -X
  flags:
    -o -O --log-file: write
  operands: [{ value: read, repeat: true, match: { "+*": opaque } }]
  examples:
    less -R a.txt: none
    less {HOME}/.ssh/id_ed25519: secret

bat batcat:
  info: --help --version
  switches: -A -n -p -P --show-all --number --plain --no-pager
  values: -H -l -r --color --highlight-line --language --line-range --style --tabs --theme --wrap
  flags:
    --paging: { value: text, match: { never: [], "*": opaque } }
  operands: [read...]
  examples:
    bat -p -r 1:5 a.txt: none

man:
  does: opaque
  operands: [argument...]
  flags:
    -P --pager: bash
  examples:
    man ls: opaque

# Editors take commands from flags, their input and their start-up files.
vi vim nvim view ex ed nano emacs:
  does: opaque
  switches: -e -E -n -N -s -q -Q --headless
  values: -u
  flags:
    -c --cmd --eval: argument
  operands: [edit...]
  examples:
    ed -s {OUT}/a.txt: opaque outside

# Two programs have this name: mikefarah's, which edits with -i, and a wrapper around jq.
yq xq tomlq:
  info: --help --version -V
  switches: -c -C -e -j -M -n -N -P -r -S -y -Y --colors --no-colors --exit-status --null-input --no-doc --prettyPrint --raw-output --compact-output --unwrapScalar[=] --yaml-output
  values: -I -o -p --indent --output-format --input-format
  flags:
    -i --inplace --in-place: { turns: { read: rewrite } }
  # The first operand is an expression, or a file if there is no other.
  operands:
    - value: read
      repeat: true
      match: { "*load* *eval* *system* *import* *include* *input_filename*": opaque }
  examples:
    yq .name a.txt: none
    yq -i .n=1 {OUT}/a.txt: outside
    yq 'load("b.txt")' a.txt: opaque

xmllint:
  style: words
  switches: --format --noout --html --nonet --noblanks --recover --c14n
  values: --xpath --encode
  flags:
    -o --output: write
    --schema --relaxng --dtdvalid: read
  operands: [read...]
  examples:
    xmllint --noout a.txt: none
    xmllint --format -o {OUT}/x a.txt: outside

sd:
  switches: -F -s --fixed-strings --string-mode
  values: -f -n --flags --max-replacements
  flags:
    -p --preview: { turns: { rewrite: read } }
  operands: [text, text, rewrite...]
  examples:
    sd one two a.txt: none
    sd one two {OUT}/a.txt: outside
