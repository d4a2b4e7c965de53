# Programs with a language of their own. The language is read in ../languages, and odd arguments in ../handlers.

sed gsed:
  handler: sed
  info: --help --version
  switches: >-
    -n --quiet --silent -E -r --regexp-extended -s --separate -u --unbuffered -z --null-data
    --posix --sandbox --debug --follow-symlinks
  values: --line-length
  flags:
    -e --expression: { value: sed, fills: true }
    -f --file: { value: argument, does: opaque, fills: true }
    -i --in-place: { value: text, optional: true, turns: { read: rewrite } }
  operands: [sed, read...]
  examples:
    sed -n '1,20p' a.txt: none
    sed -n '1p' {HOME}/.ssh/id_ed25519: secret
    sed -i 's/a/b/' {ZONE}/a.txt: none
    sed -i -e 's/a/b/' -e '/^#/d' *.txt: none
    sed -i '1,$d' a.txt: none
    sed -n '1,$d' *.txt: none
    sed -i '1,$d' *.txt: destroy
    sed -i '/keep/!d' *.txt: destroy
    sed -ni 's/a/b/' *.txt: destroy
    sed -Ei.bak -e 's/a/b/' {OUT}/a.txt: outside
    sed 's/a/b/' {OUT}/a.txt --in-place: outside
    sed --in-place='../*' p a.txt: opaque
    sed -n 'w {OUT}/x' a.txt: outside
    sed -n '1e ./tool.sh' a.txt: opaque
    sed -f edit.sed a.txt: opaque

awk gawk mawk nawk:
  info: --help --version -V
  switches: --posix --traditional --csv --re-interval --sandbox -b --characters-as-bytes
  values: -F --field-separator -v --assign
  flags:
    -f --file -E --exec: { value: argument, does: opaque, fills: true }
    -e --source: { value: awk, does: opaque, fills: true }
    -i --include: { value: text, does: opaque, match: { "inplace*": [] }, turns: { read: rewrite } }
  operands: [awk, read...]
  examples:
    awk -F, -v n=2 'NR > n { print $1 }' a.txt: none
    awk 1 {HOME}/.ssh/id_ed25519: secret
    awk '{ print > "{OUT}/x" }' a.txt: outside
    awk 'BEGIN { system("./tool.sh") }': opaque
    awk -f report.awk a.txt: opaque
    gawk -i inplace 1 {OUT}/a.txt: opaque outside

jq gojq:
  info: --help -h --version -V
  switches: >-
    -n --null-input -r --raw-output -j --join-output --raw-output0 -a --ascii-output -c --compact-output -s --slurp
    -R --raw-input -S --sort-keys -e --exit-status -C --color-output -M --monochrome-output -b --binary
    --tab --seq --stream --stream-errors --unbuffered --args --jsonargs
  values: --indent
  flags:
    --arg --argjson: { value: text, count: 2 }
    --slurpfile --rawfile --argfile: { value: read, count: 2 }
    -f --from-file: { does: opaque, operands: [read...] }
    -L --library-path: { value: text, does: opaque }
  operands: [jq, read...]
  examples:
    jq -r '.items[] | select(.kind == "import") | .name' a.txt: none
    jq -n --arg name "$(date)" '{$name}': none
    jq -n --rawfile key {HOME}/.ssh/id_ed25519 '$key': secret
    jq -R . {HOME}/.ssh/id_ed25519: secret
    jq -n 'import "data" as $data; $data': opaque
    jq -f filter.jq a.txt: opaque

# Actions are read by the handler. These only choose files.
find gfind:
  on-windows: like
  handler: find
  info: --help --version -help -version
  switches: >-
    -a -and -o -or -not -true -false -prune -quit -empty -readable -writable -executable -nouser -nogroup
    -depth -d -xdev -mount -follow -daystart -noleaf -warn -nowarn -ignore_readdir_race -noignore_readdir_race
  values: >-
    -name -iname -path -ipath -wholename -iwholename -lname -ilname -regex -iregex -regextype -type -xtype -fstype
    -maxdepth -mindepth -size -perm -user -group -uid -gid -inum -links -samefile -flags
    -mtime -mmin -atime -amin -ctime -cmin -Btime -Bmin -used -newer -anewer -cnewer -Bnewer
    -newermt -newerat -newerct -newerBt -newermm
  examples:
    find {OUT} -maxdepth 2 -type f \( -name '*.c' -o -name '*.h' \) -print: none
    find src -name '*.c' -exec wc -l {} +: none
    find {HOME}/.ssh -type f -exec cat {} \;: secret
    find src -name '*.c' -delete: destroy
    find src -exec sed -i d {} +: opaque destroy
    find src -execdir truncate -s0 {} +: opaque destroy
    find src -exec ln -sf /dev/null {} \;: opaque destroy
    find src -exec dd if=a.txt of={} \;: opaque destroy system
    find {OUT} -delete: outside destroy
    find -L src -exec rm {} +: opaque destroy
    find . -fprint {OUT}/list: outside
    find . -exec ./tool.sh {} +: opaque
    find . -frobnicate: opaque

xargs gxargs:
  handler: xargs
  info: --help --version
  switches: -0 --null -r --no-run-if-empty -t --verbose -x --exit -l[=] --max-lines[=] -i[=] --replace[=] -e[=] --eof[=]
  values: -I -J -L -n --max-args -P --max-procs -s --max-chars -d --delimiter -E -R -S -a --arg-file
  operands: [command]
  examples:
    find src -print0 | xargs -0 wc -l: none
    find src | xargs wc -l: opaque
    find {HOME}/.ssh -print0 | xargs -0 cat: secret
    xargs touch < a.txt: opaque
    xargs rm -rf < a.txt: opaque destroy
    xargs truncate -s0 < a.txt: opaque destroy
    xargs sed -i d < a.txt: opaque destroy
    xargs -I{} perl -pi -e s/a/b/ {} < a.txt: opaque destroy
    xargs sed -n 1p < a.txt: opaque
    xargs -n1 cp /dev/null < a.txt: opaque destroy
    xargs -I{} cp b.txt {} < a.txt: opaque destroy
    xargs -I{} cp {} src < a.txt: opaque
    xargs -I{} dd if=/dev/null of={} < a.txt: opaque destroy system
    xargs tee < a.txt: opaque destroy
    xargs tee -a < a.txt: opaque
    xargs -I{} sh -c 'true > {}' < a.txt: opaque destroy
    xargs -I{} sh -c 'wc {} > count-{}' < a.txt: opaque
    for f in $(cat a.txt); do true > $f; done: opaque destroy
    while read f; do wc "$f" > "$f.count"; done < a.txt: opaque
    while read f; do true > "$f"; done < a.txt: opaque destroy
    xargs -I{} sh -c 'rm -rf {}' < a.txt: opaque destroy
    echo {OUT}/x | xargs touch: opaque outside
    xargs -a {HOME}/.ssh/id_ed25519: secret
