# Programs that encode, hash and convert files, or look inside binaries.

md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum shasum cksum sum:
  info: --help --version
  switches: -b -t -w -z --binary --text --tag --zero --ignore-missing --quiet --status --strict --warn
  values: -a --algorithm
  flags:
    -c --check: { turns: { name: read } }
  operands: [name...]
  examples:
    sha256sum a.txt: none
    shasum -a 256 a.txt: none

md5:
  switches: -q -r
  values: -s
  operands: [name...]
  examples:
    md5 -q a.txt: none

base64 gbase64 base32 basenc:
  info: --help --version
  # -i is a switch in GNU and names the input in BSD: either way the next word is read.
  switches: -d -D -i --decode --ignore-garbage --base64 --base64url --base32 --base16
  values: -b -w --break --wrap
  flags:
    --input: read
    -o --output: write
  operands: [read...]
  examples:
    base64 -w0 a.txt: none
    base64 -i {HOME}/.ssh/id_ed25519: secret

od:
  switches: -a -b -c -d -f -i -l -o -s -v -x --output-duplicates --width[=]
  values: -A -j -N -t --address-radix --endian --skip-bytes --read-bytes --format
  flags:
    -w: { value: text, optional: true }
  operands: [read...]
  examples:
    od -An -tx1 -w16 a.txt: none

hexdump hd:
  switches: -b -c -C -d -o -v -x --canonical
  values: -e -n -s --length --skip
  operands: [read...]
  examples:
    hexdump -C -n 64 a.txt: none

xxd:
  style: words
  switches: -a -b -C -d -e -E -i -p -ps -plain -r -u -g1 -g2 -g4
  values: -c -g -l -n -o -s -cols -len -seek
  operands: [read, write]
  examples:
    xxd -l 32 a.txt: none
    xxd a.txt {OUT}/x: outside

strings:
  numbers: true
  switches: -a -d -f -o -w --all --data --print-file-name
  values: -e -n -t --encoding --bytes --radix
  # A file of further arguments can name a plugin.
  operands: &objects [{ value: read, repeat: true, match: { "@*": opaque } }]
  examples:
    strings -a -n 8 a.txt: none

nm size readelf c++filt:
  switches: -a -A -C -d -D -g -h -l -n -r -s -S -u -U -V -W --all --defined-only --demangle[=] --dynamic --dyn-syms --extern-only --symbols --undefined-only --wide
  operands: *objects
  examples:
    nm -gC a.txt: none
    nm @a.txt: opaque

objdump:
  switches: -a -C -d -D -f -h -l -p -r -R -s -S -t -T -w -x --demangle[=] --disassemble[=] --no-show-raw-insn
  values: -j -M --section --start-address --stop-address
  operands: *objects
  examples:
    objdump -d a.txt: none

otool:
  switches: -D -h -l -L -t -v -V
  operands: [read...]
  examples:
    otool -L a.txt: none

strip:
  does: opaque
  flags:
    -o: { value: write, turns: { edit: read } }
  operands: [edit...]
  examples:
    strip {OUT}/a.txt: opaque outside

pdfinfo pdffonts:
  style: words
  values: -f -l
  operands: [read]
  examples:
    pdfinfo a.txt: none

pdftotext:
  style: words
  does: opaque
  switches: -layout -nopgbrk -q -raw
  values: -enc -f -l
  operands: [read, write]
  examples:
    pdftotext -layout a.txt {OUT}/x: opaque outside

pandoc:
  does: opaque
  switches: -s --standalone --toc
  values: -f -t --from --to
  flags:
    -o --output: write
  operands: [read...]
  examples:
    pandoc a.txt -o {OUT}/a.html: opaque outside

# The last word is the file that is made.
ffmpeg convert magick sox:
  style: plain
  does: opaque
  operands: [argument..., write]
  examples:
    ffmpeg -i a.txt {OUT}/b.mp4: opaque outside

plutil:
  style: words
  switches: -p -lint -s -r
  flags:
    -convert -remove: { value: text, does: opaque, turns: { read: edit } }
    -insert -replace: { value: text, count: 3, does: opaque, turns: { read: edit } }
    -o: { value: write, turns: { edit: read } }
  operands: [read...]
  examples:
    plutil -p a.txt: none
    plutil -convert xml1 {OUT}/a.txt: opaque outside

openssl:
  style: words
  flags:
    -in -inkey -key -CAkey -signkey: read
    -out -keyout: write
  subcommands:
    version:
      switches: -a
    rand:
      switches: -hex -base64
      operands: [text]
    dgst md5 sha1 sha256 sha512:
      switches: -md5 -sha1 -sha256 -sha512 -binary -hex -r
      operands: [name...]
    x509:
      switches: -noout -text -dates -enddate -subject -issuer -fingerprint -serial -sha256
    s_server: { does: outside }
    "*":
      does: opaque
      operands: [argument...]
  examples:
    openssl rand -hex 8: none
    openssl rsa -in {HOME}/.ssh/id_ed25519: opaque secret
    openssl genrsa -out {OUT}/x 2048: opaque outside

uuidgen:
  switches: -r -t --random --time
  examples:
    uuidgen: none

# It changes the images in place. The values of its many flags pass for files, which does no harm.
mogrify:
  style: words
  info: -help -version --version
  does: opaque
  flags:
    -path: { value: mkdir, turns: { overwrite: read } }
    -format: { value: text, turns: { overwrite: write } }
  operands: [overwrite...]
  examples:
    mogrify -resize 50% a.txt: opaque
    mogrify -resize 50% *.txt: opaque destroy
    mogrify -path small -resize 50% *.txt: opaque
