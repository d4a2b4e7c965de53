# Programs that make, copy, move and remove files, in their GNU and BSD forms.

mkdir gmkdir:
  info: --help --version
  switches: -p -v --parents --verbose
  values: -m --mode
  operands: [mkdir...]
  examples:
    mkdir -p {ZONE}/one/two: none
    mkdir {OUT}/one: outside

touch gtouch:
  info: --help --version
  switches: -a -c -f -h -m --no-create --no-dereference
  values: -A -d -t --date --time
  flags:
    -r --reference: name
  operands: [write...]
  examples:
    touch -r {OUT}/a.txt new.txt: none
    touch {OUT}/x: outside

mktemp gmktemp:
  info: --help --version
  switches: -d -q -t -u --directory --quiet --dry-run
  flags:
    -p: { value: write, does: opaque }
    --tmpdir: { value: write, optional: true, does: opaque }
    --suffix: text
  operands: [{ value: write, does: opaque }]
  examples:
    mktemp -d: none
    mktemp {OUT}/x.XXXXXX: opaque outside

mkfifo:
  values: -m --mode
  operands: [write...]
  examples:
    mkfifo pipe: none

cp gcp:
  info: --help --version
  switches: >-
    -c -f -H -i -L -n -p -u -v -x -X --force --interactive --dereference --no-clobber --update[=] --verbose
    --one-file-system --reflink[=]
  values: --no-preserve --sparse
  flags:
    # These copy links as links, as a tree copy does.
    -r -R -a -d -P --recursive --archive --no-dereference: { turns: { copy: copy-tree } }
    --preserve: { value: text, optional: true }
    -s --symbolic-link: { turns: { copy: symlink } }
    -l --link: { turns: { copy: hardlink }, does: opaque }
    -t --target-directory: { value: destination-dir, operands: [copy...] }
    -T --no-target-directory: { turns: { destination: destination-exact } }
  operands: [copy..., destination]
  examples:
    cp a.txt b.txt {ZONE}: none
    cp -a src {ZONE}/copy: none
    cp {OUT}/a.txt new.txt: none
    cp a.txt {OUT}: outside
    cp /dev/null "$(cat a.txt)": opaque destroy
    cp -rt {OUT} src: outside
    cp --target={OUT} a.txt: opaque outside
    cp -r {HOME}/.ssh {ZONE}/keys: secret

mv gmv:
  info: --help --version
  switches: -f -i -n -u -v --force --interactive --no-clobber --update[=] --verbose
  flags:
    -t --target-directory: { value: destination-dir, operands: [move...] }
    -T --no-target-directory: { turns: { destination: destination-exact } }
  operands: [move..., destination]
  examples:
    mv a.txt b.txt src: none
    mv src {ZONE}/moved: none
    mv {OUT}/a.txt new.txt: outside
    mv -t {OUT} a.txt: outside

ln gln:
  info: --help --version
  switches: -f -h -i -n -r -v --force --interactive --no-dereference --relative --verbose
  flags:
    -s --symbolic: { turns: { hardlink: symlink } }
    -t --target-directory: { value: destination-dir, operands: [hardlink...] }
    -T --no-target-directory: { turns: { destination: destination-exact } }
  operands: [hardlink..., destination]
  examples:
    ln -s a.txt alias.txt: none
    ln -sf a.txt {OUT}/x: outside
    ln -s {OUT} away && touch away/x: outside

link:
  operands: [hardlink, destination-exact]
  examples:
    link a.txt {OUT}/x: outside

install ginstall:
  info: --help --version
  switches: -c -C -D -p -v --compare --preserve-timestamps --verbose
  values: -g -o --group --owner
  flags:
    -m --mode: { value: text, match: &set-id { "*[+=]*s* [2-7]??? 0*[2-7]???": system } }
    -d --directory: { operands: [mkdir...] }
    -t --target-directory: { value: destination-dir, operands: [copy...] }
    -T --no-target-directory: { turns: { destination: destination-exact } }
  operands: [copy..., destination]
  examples:
    install -m 644 a.txt {ZONE}/new.txt: none
    install -d {OUT}/one: outside
    install -m 4755 a.txt tool: system

ditto:
  does: opaque
  operands: [copy-tree..., destination]
  examples:
    ditto src {OUT}/copy: opaque outside

rm grm:
  info: --help --version
  switches: -f -i -I -v -x --force --interactive[=] --verbose --one-file-system --preserve-root[=]
  flags:
    -r -R --recursive: { turns: { remove: remove-tree } }
    -d --dir: { does: opaque }
  operands: [remove...]
  worst: destroy
  examples:
    rm -f a.txt: none
    rm {OUT}/a.txt: outside
    rm -rf src: destroy
    rm *.txt: destroy
    rm --rec src: opaque destroy

unlink:
  operands: [remove]
  examples:
    unlink {ZONE}/a.txt: none
    unlink {OUT}/a.txt: outside

rmdir grmdir:
  info: --help --version
  switches: -v --verbose --ignore-fail-on-non-empty
  operands: [remove-empty...]
  examples:
    mkdir empty && rmdir empty: none
    rmdir {OUT}/empty: outside

# These remove whole trees without being told to.
rimraf del-cli:
  does: opaque
  switches: -f -g -G -v --force --glob --no-glob --verbose
  operands: [{ value: remove-tree, repeat: true, match: { "*[*]*": destroy } }]
  worst: destroy
  examples:
    rimraf src: opaque destroy

# The files go to the user's wastebasket, where they can be restored.
trash trash-put trash-cli:
  does: outside
  switches: -f -F -r -v
  operands: [remove...]
  examples:
    trash a.txt: outside

trash-empty trash-rm:
  does: destroy
  operands: [text...]
  examples:
    trash-empty: destroy

# These choose for themselves which files go.
fdupes jdupes:
  does: opaque
  switches: -m -n -q -r -N -S --noprompt --recurse
  flags:
    -d --delete: { does: destroy }
  operands: [name...]
  examples:
    fdupes -r src: opaque
    fdupes -rdN src: opaque destroy

tmpreaper tmpwatch npkill:
  info: --help --version
  does: [opaque, destroy]
  operands: [text...]
  examples:
    tmpreaper 1d src: opaque destroy

# With these flags, a template takes the place of what is in the folder.
degit tiged create-vite:
  does: opaque
  flags:
    -f --force --overwrite: { does: destroy }
  operands: [argument...]
  examples:
    npx create-vite app --template react: opaque
    npx create-vite . --overwrite: opaque destroy

shred gshred srm wipe:
  info: --help --version
  does: destroy
  switches: -f -r -u -v -x -z --force --remove[=] --verbose --exact --zero
  values: -n -s --iterations --size
  operands: [write...]
  examples:
    shred -u a.txt: destroy

truncate gtruncate:
  info: --help --version
  switches: -c -o --no-create --io-blocks
  values: -s --size
  flags:
    -r --reference: name
  operands: [overwrite...]
  worst: destroy
  examples:
    truncate -s 0 $(cat a.txt): opaque destroy
    truncate -s 0 *.txt: destroy
    truncate -s 0 a.txt: none
    truncate -s 0 {OUT}/a.txt: outside

fallocate:
  values: -l -o --length --offset
  operands: [write]
  examples:
    fallocate -l 1K {OUT}/x: outside

dd gdd:
  style: keys
  info: --help --version
  values: bs cbs conv count ibs iflag iseek obs oflag oseek seek skip status
  flags:
    if: read
    of: { value: overwrite, match: { "/dev/sd* /dev/vd* /dev/xvd* /dev/nvme* /dev/mmc* /dev/disk* /dev/rdisk* /dev/mapper/*": [destroy, system] } }
  examples:
    dd if=a.txt of=copy.txt bs=1k count=1: none
    dd if=/dev/null of={OUT}/a.txt: outside
    dd if={HOME}/.ssh/id_ed25519: secret

chmod gchmod:
  info: --help --version
  switches: -c -f -v --changes --silent --quiet --verbose --preserve-root
  flags:
    -R --recursive: { turns: { write: write-tree } }
    -r -w -x -X: { fills: true }
    --reference: { value: name, fills: true }
  operands: [{ value: text, match: *set-id }, write...]
  examples:
    chmod +x a.txt: none
    chmod -x {OUT}/a.txt: outside
    chmod -R u+w src: none
    chmod u+s a.txt: system
    chmod u=rwxs a.txt: system
    chmod 2755 a.txt: system
    chmod 0755 a.txt: none

chown gchown chgrp gchgrp chflags chattr:
  info: --help --version
  does: opaque
  switches: -c -f -h -v --changes --silent --quiet --verbose --no-dereference --preserve-root
  flags:
    -R --recursive: { turns: { write: write-tree } }
    -i -a --reference: { value: text, optional: true, fills: true }
  operands: [text, write...]
  examples:
    chown -R nobody src: opaque
    chown nobody {OUT}/a.txt: opaque outside

setfacl setfattr:
  does: opaque
  switches: -b -d -k
  values: -m -n -v -x --modify --remove
  flags:
    -R --recursive: { turns: { write: write-tree } }
  operands: [write...]
  examples:
    setfacl -m u:nobody:r {OUT}/a.txt: opaque outside

xattr:
  switches: -l -r -s -v -x
  values: -p
  flags:
    # Removing the quarantine mark lets a download run unchecked.
    -d: { value: text, does: opaque, turns: { name: write }, match: { com.apple.quarantine: system } }
    -w: { value: text, count: 2, does: opaque, turns: { name: write } }
    -c: { does: system }
  operands: [name...]
  examples:
    xattr -l a.txt: none
    xattr -d com.apple.quarantine a.txt: opaque system

# The new names are computed, so several files can land on one.
rename prename file-rename mmv:
  does: [opaque, destroy]
  flags:
    -n --nono --no-act: { instead: opaque }
  operands: [code, argument...]
  examples:
    rename s/a/b/ a.txt: opaque destroy

rsync:
  info: --help --version
  switches: >-
    -a -c -C -D -E -g -h -H -i -I -l -m -o -O -p -P -q -r -S -t -u -v -W -x -X -z --archive --checksum --compress --cvs-exclude
    --existing --group --hard-links --human-readable --ignore-existing --ignore-times --itemize-changes --links --mkpath
    --no-group --no-owner --no-perms --omit-dir-times --one-file-system --owner --partial --perms --progress
    --prune-empty-dirs --quiet --recursive --safe-links --size-only --sparse --stats --times --update --verbose --whole-file
  values: --bwlimit --chmod --exclude --include --info --max-size --min-size --out-format --timeout
  flags:
    --exclude-from --include-from --password-file: read
    --files-from: { value: read, does: opaque }
    -f --filter: { value: text, does: opaque }
    -L -k -K -R -b -n --copy-links --copy-dirlinks --keep-dirlinks --relative --backup --inplace --dry-run --list-only: { does: opaque }
    -e --rsh: { value: bash, does: opaque }
    --rsync-path: { value: text, does: publish }
    --log-file: write
    ? >-
      --del --delete --delete-before --delete-during --delete-delay --delete-after --delete-excluded --delete-missing-args
      --remove-source-files --force
    : { does: destroy }
  operands: [sync-source..., sync-destination]
  worst: destroy
  examples:
    rsync -a src {ZONE}/: none
    rsync -a src/ {OUT}/copy: outside
    rsync -a --delete src/ {ZONE}/: opaque destroy
    rsync -az src example.invalid:app: publish
    rsync -az example.invalid:app/ {ZONE}/app: opaque

sync:
  operands: [name...]
  examples:
    sync a.txt: none
