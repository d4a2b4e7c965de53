# Archivers and compressors.

tar gtar bsdtar:
  style: tar
  info: --help --version
  env: TAR_OPTIONS TAPE
  switches: >-
    -a -h -j -J -k -m -o -p -S -v -z -Z --auto-compress --bzip2 --xz --zstd --lzma --gzip --gunzip --dereference --exclude-vcs
    --exclude-vcs-ignores --ignore-failed-read --keep-old-files --skip-old-files --no-recursion --no-same-owner
    --no-same-permissions --no-xattrs --no-mac-metadata --numeric-owner --one-file-system --overwrite --preserve-permissions
    --totals --touch --verbose --wildcards --no-anchored --null
  values: --exclude --format --group --mode --mtime --owner --sort --strip-components --strip --warning
  flags:
    -t --list: {}
    -c -r -u --create --append --update: { turns: { read: write }, operands: [read-tree...] }
    --delete: { turns: { read: edit } }
    -x --extract --get: { touches: { .: unpack } }
    -O --to-stdout: {}
    # GNU tar takes `host:file` for a file on another machine.
    -f --file: { value: read, match: { "*@*:*": publish, "??*:*": opaque } }
    -C --directory: chdir
    -X --exclude-from: read
    -T --files-from: { value: read, does: opaque }
    -I --use-compress-program --to-command: { value: bash, does: opaque }
    -P --absolute-names: { does: opaque }
    --transform --xform: { value: text, does: opaque }
    --remove-files --recursive-unlink: { does: destroy }
  operands: [argument...]
  examples:
    tar -xOf a.txt .env: opaque secret
    tar -czf {ZONE}/src.tgz src: none
    tar czf {ZONE}/a.tgz -C {OUT} a.txt: none
    tar -tzf a.txt: none
    tar -cf {OUT}/src.tar src: outside
    tar -xf a.txt -C {OUT}: opaque outside
    tar -cf {ZONE}/keys.tar -C {HOME} .ssh: secret
    tar -cf src.tar --remove-files src: destroy

zip:
  style: words
  info: -h --help --version
  env: ZIPOPT ZIP
  switches: -r -q -j -u -v -X -y -D -0 -1 -6 -9 -rq -qr -r9 -9r -ry --recurse-paths --quiet --junk-paths
  flags:
    -x -i --exclude --include: text
    -m -rm -mr --move: { does: destroy }
    -O --out --output-file: write
  # Without an extension, the archive gets `.zip`.
  operands: [{ value: write, match: { "*.zip *.jar *.whl -": [], "*": opaque } }, read-tree...]
  examples:
    zip -qr {ZONE}/src.zip src: none
    zip -r {OUT}/src.zip src: outside
    zip -r keys.zip {HOME}/.ssh: secret

unzip:
  env: UNZIP UNZIPOPT
  switches: -a -C -j -n -o -q -u
  values: -x
  flags:
    # After the archive's name these are names of members, and it is extracted.
    -l -p -c -t -v -z -Z: { instead: opaque }
    -1: {}
    -d: { value: unpack, instead: [] }
  touches: { .: unpack }
  operands: [read, argument...]
  examples:
    unzip -l a.txt: opaque
    unzip -q a.txt -d {OUT}: opaque outside
    cd {OUT} && unzip a.txt: opaque outside

zipinfo:
  switches: -1 -2 -h -l -m -s -t -v
  operands: [name, text...]
  examples:
    zipinfo -1 a.txt: none

# Each file is replaced by one whose name gains or loses a suffix.
gzip gunzip pigz bzip2 bunzip2 xz unxz lzma zstd unzstd brotli:
  handler: compress
  info: --help --version
  env: GZIP BZIP BZIP2 XZ_OPT XZ_DEFAULTS
  does: opaque
  numbers: true
  switches: -d -f -n -q -v -z --decompress --force --no-name --quiet --verbose --best --fast --rm
  flags:
    -c --stdout: { instead: [], turns: { edit: read } }
    -k --keep: { instead: [] }
    # A later -d or -z overrides these.
    -l -t --list --test: { turns: { edit: read } }
    -r --recursive: { does: opaque, turns: { edit: write-tree } }
    -o: { value: write, does: opaque }
    -T --threads: text
  operands: [edit...]
  examples:
    gzip -c {OUT}/a.txt: none
    gzip a.txt: opaque
    gzip -k9 a.txt: none
    xz --keep a.txt: none
    gzip -k {OUT}/a.txt: outside
    ln -s {OUT}/x a.txt.gz; gzip -kf a.txt: outside
    gzip -dk a.txt.gz: opaque
    gzip -kr src: opaque
    zstd -k a.txt: opaque
    gzip {OUT}/a.txt: opaque outside

zcat gzcat bzcat xzcat zstdcat:
  switches: -f -q
  operands: [read...]
  examples:
    zcat -f a.txt: none

"7z 7za 7zr 7zz":
  switches: -y -r
  flags:
    -o: { value: unpack, optional: true, instead: opaque }
    -p -t -m -x: { value: text, optional: true }
    -s: { value: text, optional: true, does: opaque, match: { del: destroy } }
  subcommands:
    l t:
      operands: [read, text...]
    a u d rn:
      does: opaque
      operands: [write, read-tree...]
    e x:
      does: opaque
      touches: { .: mkdir }
      operands: [read, text...]
  examples:
    7z l a.txt: none
    7z x a.txt -o{OUT}: opaque outside
    7z a -sdel src.7z src: opaque destroy

jar:
  style: tar
  switches: -v
  flags:
    -t --list: {}
    -c -u --create --update: { does: opaque, turns: { read: write }, operands: [read-tree...] }
    -x --extract: { does: opaque, touches: { .: unpack } }
    -f --file: read
  operands: [text...]
  examples:
    jar tf a.txt: none
    jar cf {OUT}/x.jar src: opaque outside

ar:
  does: opaque
  operands: [text, name, argument...]
  subcommands:
    "[qrd]* c[qr]*": { does: opaque, operands: [write, read...] }
  examples:
    ar t a.txt: opaque
    ar rcs {OUT}/lib.a a.txt: opaque outside

cpio:
  does: opaque
  switches: -d -m -o -t -u -v
  values: -H
  flags:
    -i --extract: { touches: { .: unpack } }
    -p --pass-through: { operands: [unpack] }
    -D --directory: chdir
    -O: write
  examples:
    cpio -idD {OUT} < a.txt: opaque outside
