# `starts` names the kinds of helper (see src/git/helpers.rs) and the hooks that a subcommand can start.
git:
  handler: git
  inherit: false
  info: --version -v
  env: >-
    GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE GIT_OBJECT_DIRECTORY GIT_EXEC_PATH GIT_EXTERNAL_DIFF
    GIT_CONFIG GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS GIT_TEMPLATE_DIR GIT_TRACE*
    GIT_CEILING_DIRECTORIES
  switches: >-
    -P --no-pager --no-optional-locks --no-replace-objects --literal-pathspecs --glob-pathspecs --noglob-pathspecs
    --no-advice --no-lazy-fetch
  values: -c
  flags:
    -C: chdir
    --git-dir --work-tree: { value: argument, does: opaque }
    --config-env --namespace --attr-source: { value: text, does: opaque }
  operands: [{ value: argument, repeat: true, does: opaque, match: { "*push* ship review upload land submit publish": publish } }]
  worst: [destroy, publish]
  examples:
    git --version: none
    git -c user.name=A -c user.email=a@example.invalid commit -m x: none
    git -c core.fsmonitor=./x status: opaque
    git -c alias.p=push p: opaque publish
    git -c 'alias.x=!rm -rf src' x: opaque destroy
    git -C {OUT} init: outside
    git --git-dir={OUT}/.git log: opaque
    git --git-dir={OUT}/.git commit -m x: opaque outside
    GIT_WORK_TREE={OUT} git checkout main: opaque outside
    git -c core.pager='git push' -p log: opaque publish
    git log -L1,5:.env: secret
    git add -f .env: secret
    git $(cat a.txt): opaque destroy publish
    git frobnicate: opaque
    git cl upload: opaque publish
    git -c gc.reflogExpire=now gc: opaque destroy
    git -c gc.pruneExpire=1.minute.ago maintenance run: opaque destroy
    git -c gc.auto=1 -c gc.reflogExpireUnreachable=now commit -m x: opaque destroy
    git -c gc.pruneExpire=never gc: opaque
    git --config-env gc.pruneExpire=WHEN gc: opaque destroy
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=gc.pruneExpire GIT_CONFIG_VALUE_0=now git gc: opaque destroy
    git -c fetch.pruneTags=true fetch --prune: opaque destroy
  subcommands:
    version: { switches: --build-options, examples: { git version: none } }

    status:
      starts: files
      switches: >-
        -s --short -b --branch --show-stash --porcelain[=] --long -u[=] --untracked-files[=] --ignored[=]
        --ignore-submodules[=] -z --column[=] --no-column --ahead-behind --no-ahead-behind --renames --no-renames
      flags: { -v --verbose: { starts: diff } }
      operands: [text...]
      examples: { git status -sb: none, git status -vv: none, git status -v .env: secret, git status --porcelain=v2 -uall -- src: none }

    diff diff-files diff-index diff-tree range-diff: &diff
      starts: files diff
      numbers: true
      switches: &diff-switches >-
        -p -u --patch -s --no-patch --raw --patch-with-stat --stat[=] --numstat --shortstat --dirstat[=] --summary
        --compact-summary --name-only --name-status --check -z -r -t -a --text --binary --full-index --abbrev[=]
        --color[=] --no-color --color-moved[=] --color-words[=] --word-diff[=] --minimal --patience --histogram
        -U[=] --unified[=] -W --function-context -M[=] -C[=] -B[=] --find-renames[=] --find-copies[=] --no-renames
        --find-copies-harder -D --irreversible-delete -R --relative[=] -b -w --ignore-all-space --ignore-space-change
        --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines --exit-code --quiet --no-ext-diff --no-textconv
        --no-prefix --default-prefix --cached --staged --merge-base --no-index --submodule[=] --ignore-submodules[=]
        --pickaxe-all --pickaxe-regex --root --no-commit-id -c --cc -m --ours --theirs --base
        --oneline --graph --all --branches[=] --tags[=] --remotes[=] --decorate[=] --no-decorate --source
        --abbrev-commit --no-abbrev-commit --no-abbrev --pretty[=] --format[=] --reverse --first-parent --merges
        --no-merges --follow --topo-order --date-order --author-date-order --left-right --left-only --right-only
        --cherry --cherry-pick --cherry-mark --boundary --ancestry-path[=] --full-history --simplify-by-decoration
        --simplify-merges --parents --children --no-walk[=] -g --walk-reflogs --reflog --all-match --invert-grep -i
        --regexp-ignore-case -E --extended-regexp -F --fixed-strings -P --perl-regexp --relative-date --notes[=]
        --no-notes --not --count --objects --full-diff --no-show-signature --use-mailmap --mailmap -q --merge
      values: &diff-values >-
        -S -G -I -L -n --max-count --skip --since --after --until --before --author --committer --grep --date
        --diff-filter --diff-algorithm --stat-width --stat-count --inter-hunk-context --word-diff-regex --src-prefix
        --dst-prefix --exclude --glob --min-parents --max-parents --encoding --diff-merges --decorate-refs
      flags: &diff-flags
        --output: write
        -O: read
        --ext-diff --textconv --show-signature --remerge-diff: { does: opaque }
      operands: [text...]
      examples:
        git diff --stat HEAD~1 -- src: none
        git diff --output={OUT}/x: outside
        git diff --outp={OUT}/x: opaque outside
        git diff --no-index a.txt {HOME}/.ssh/id_ed25519: secret
        git diff -- .env: secret
        git diff -- . ':!.env': none
    log show rev-list whatchanged:
      starts: diff
      numbers: true
      switches: *diff-switches
      values: *diff-values
      flags: *diff-flags
      operands: [text...]
      examples:
        git log --oneline -5 --format='%h %s' main..HEAD: none
        git show HEAD:src/main.c: none
        git show HEAD:.env.local: secret
        git log --show-signature: opaque
    shortlog:
      starts: diff
      numbers: true
      switches: -s -n -e -c --summary --numbered --email --all --no-merges
      values: --since --until --author --group --format
      operands: [text...]
      examples: { git shortlog -sne HEAD: none }
    blame annotate:
      starts: files diff
      switches: -b -l -t -p -e -s -w -f -n -c -M[=] -C[=] --porcelain --line-porcelain --show-email --root --abbrev[=]
      values: -L --date --since --ignore-rev
      flags: { --contents --ignore-revs-file -S: read }
      operands: [text...]
      examples: { "git blame -L 1,5 a.txt": none }
    grep:
      starts: files diff
      numbers: true
      switches: >-
        -n -i -w -v -l -L -c -h -H -I -a -o -q -z -p -W -E -F -P -G -r --line-number --ignore-case --word-regexp
        --invert-match --files-with-matches --files-without-match --name-only --count --cached --untracked --full-name
        --heading --break --color[=] --no-color --and --or --not --all-match --column --fixed-strings
        --extended-regexp --perl-regexp --only-matching
      values: -e -A -B -C -m --max-depth --max-count --context
      flags:
        -f: read
        --no-index --no-exclude-standard: { touches: { .: read-tree } }
        -O --open-files-in-pager: { value: bash, optional: true, does: opaque }
      operands: [text...]
      examples: { git grep -n alpha -- src: none, git grep -Ovim alpha: opaque }
    cat-file:
      starts: diff
      switches: -t -s -e -p --batch-check[=]
      operands: [text...]
      examples: { git cat-file -p HEAD: none, "git cat-file --filters HEAD:a.txt": opaque }
    ls-files:
      starts: files
      switches: >-
        -c -d -m -s -u -k -t -v -f -z --cached --deleted --modified --stage --unmerged
        --directory --no-empty-directory --exclude-standard --error-unmatch --full-name --eol --deduplicate --abbrev[=]
      values: -x --exclude --format
      flags:
        -o --others: { lists: true, unless: --exclude-standard }
        -i --ignored: { lists: true }
      operands: [text...]
      examples: { git ls-files -co --exclude-standard: none }
    describe:
      starts: files
      switches: --all --tags --contains --long --always --exact-match --first-parent --dirty[=] --abbrev[=]
      values: --match --exclude --candidates
      operands: [text...]
      examples: { git describe --tags --always --dirty: none }
    rev-parse:
      style: plain
      operands: [text...]
      examples: { git rev-parse --show-toplevel --abbrev-ref HEAD: none }
    ls-tree merge-base name-rev show-ref show-branch cherry count-objects check-ignore check-attr check-ref-format var:
      switches: >-
        -a -d -l -n -q -r -s -t -v -z -H --all --long --name-only --name-status --full-name --full-tree --is-ancestor
        --fork-point --octopus --independent --heads --branches --tags --head --verify --quiet --hash[=] --exists
        --dereference --abbrev[=] --verbose --human-readable --no-index --non-matching --stdin --branch --cached
      values: --format
      operands: [text...]
      examples: { git ls-tree -r --name-only HEAD: none, git check-ignore -v .env: none }
    for-each-ref:
      starts: diff
      switches: --merged[=] --no-merged[=] --contains[=] --no-contains[=] --ignore-case --color[=]
      values: --format --sort --count --points-at --exclude
      operands: [text...]
      examples: { git for-each-ref --sort=-committerdate refs/heads: none }
    fsck:
      switches: --full --no-reflogs --unreachable --dangling --no-dangling --no-progress --strict --connectivity-only
      flags: { --lost-found: { touches: &data { .: git-data } } }
      examples: { git fsck --full: none }
    symbolic-ref:
      switches: -q --quiet --short
      flags: { -d --delete: { does: destroy, touches: *data } }
      operands: [{ value: text, match: { "*HEAD": [], "*": destroy } }, { value: text, touches: *data }]
      examples: { git symbolic-ref --short HEAD: none, git symbolic-ref refs/heads/main refs/heads/x: destroy }
    hash-object:
      starts: files
      switches: --stdin --no-filters
      values: -t
      flags: { -w: { touches: *data } }
      operands: [read...]
      examples: { git hash-object a.txt: none }
    archive:
      starts: files archive
      switches: -v -l --list
      values: --format --prefix
      flags: { -o --output: write, --add-file: read }
      operands: [text...]
      examples:
        git archive -o {ZONE}/x.tar HEAD: none

    add stage:
      starts: files
      touches: *data
      switches: >-
        -A --all -u --update -f --force -n --dry-run -v --verbose -N --intent-to-add --renormalize --sparse
        --ignore-errors --no-all --ignore-removal --refresh
      values: --chmod
      operands: [text...]
      examples: { git add -A .: none, git add -p: opaque }
    commit:
      starts: files commit pre-commit prepare-commit-msg commit-msg post-commit post-rewrite pre-auto-gc
      touches: *data
      switches: >-
        -a --all -q --quiet -n --no-verify -s --signoff --amend --no-edit --allow-empty --allow-empty-message
        --no-gpg-sign --reset-author --dry-run -o --only -i --include --short --porcelain --no-post-rewrite -u[=]
      values: -m --message -C --reuse-message --author --date --fixup --squash --cleanup --trailer
      flags: { -F --file: read }
      operands: [text...]
      examples:
        git commit -am 'rm -rf is only text': none
        git commit --amend --no-edit: none
        git commit -S -m signed: opaque
        git commit -F {HOME}/.ssh/id_ed25519: secret
    init:
      starts: init
      switches: -q --quiet
      values: -b --initial-branch --object-format
      flags: { --bare: { does: opaque }, --separate-git-dir: unpack, --template: { value: argument, does: opaque } }
      operands: [mkdir]
      examples:
        git init -q {ZONE}/fresh: none
        git init {OUT}/fresh: outside
        cd {ZONE} && git init && git add . && git commit -m first: none
    clone:
      does: download
      switches: >-
        -q --quiet -v --progress -n --no-checkout --bare --mirror --single-branch --no-single-branch --no-tags --sparse
        --recursive --recurse-submodules[=] --shallow-submodules -l --local --no-hardlinks
      values: -b --branch -o --origin --depth --filter -j --jobs --shallow-since -c --config --reference
      flags: { --separate-git-dir: unpack, -u --upload-pack: bash }
      operands: [text, unpack]
      default: .
      examples:
        git clone --depth 1 https://git.example.invalid/a.git: opaque
        git clone https://git.example.invalid/a.git {OUT}/a: opaque outside
    fetch:
      starts: remote pre-auto-gc
      touches: *data
      switches: &fetch-switches >-
        --all -q --quiet -v --verbose -p --prune -t --tags -n --no-tags -f --force --unshallow --dry-run --progress
        --no-recurse-submodules --multiple --atomic --no-write-fetch-head
      values: --depth --deepen --shallow-since -j --jobs
      flags: { -P --prune-tags: { does: destroy }, --upload-pack: { value: bash, does: opaque } }
      operands: [text...]
      examples:
        git fetch --all --prune: none
        git fetch origin pull/7/head:review: none
        git fetch origin +main:main: destroy
        git fetch 'ext::sh -c x': opaque
    ls-remote:
      starts: remote
      switches: -h --heads -b --branches -t --tags --refs -q --quiet --exit-code --symref --get-url
      values: --sort
      operands: [text...]
      examples: { git ls-remote --heads origin: none, git ls-remote --upload-pack=./x .: opaque }
    pull:
      starts: &merging >-
        files merge commit remote pre-merge-commit prepare-commit-msg commit-msg post-merge post-commit
        post-checkout post-rewrite pre-rebase pre-commit pre-applypatch post-applypatch applypatch-msg pre-auto-gc
      touches: &tree { .: git-tree }
      switches: >-
        -q --quiet -v --verbose -r --no-rebase --ff --no-ff --ff-only --no-edit --autostash --no-autostash -p --prune
        --all -t --tags --no-tags --no-commit --squash --stat --no-stat --allow-unrelated-histories --unshallow
      values: --depth -X --strategy-option
      flags:
        --rebase: { value: text, optional: true, match: { "i*": opaque } }
        -f --force: { does: destroy }
      operands: [text...]
      examples: { git pull --ff-only origin main: none }
    merge cherry-pick revert:
      starts: *merging
      touches: *tree
      switches: >-
        -q --quiet -v --verbose -n -x --ff --no-ff --ff-only --no-edit --commit --no-commit --squash --stat --no-stat
        --log[=] --signoff --no-verify --no-gpg-sign --autostash --allow-unrelated-histories --allow-empty --continue
        --quit
      values: -m --message --mainline -X --strategy-option
      flags: { --abort --skip: { does: destroy }, -F --file: read }
      operands: [text...]
      examples: { git merge --no-ff -m merged topic: none, git merge --abort: destroy, git merge -s x topic: opaque }
    rebase:
      starts: *merging
      touches: *tree
      switches: >-
        -q --quiet -v --verbose --continue --quit --autostash --autosquash --no-autosquash --keep-base --root
        --no-verify --fork-point --update-refs --signoff -r --rebase-merges -m --merge --committer-date-is-author-date
      values: --onto -X --strategy-option
      flags:
        --abort --skip: { does: destroy }
        -x --exec: { value: bash, does: opaque }
        # The list of steps is a file that can hold commands.
        -i --interactive --edit-todo --continue: { does: opaque }
      operands: [text, text]
      examples: { git rebase origin/main: none, git rebase -x 'git push' main: opaque publish }
    am:
      starts: *merging
      touches: *tree
      switches: -3 --3way -q --quiet -s --signoff -k --keep-cr --continue
      flags: { --abort --skip: { does: destroy } }
      operands: [read...]
      examples: { git am -3 a.txt: none }
    apply:
      starts: files merge
      touches: *tree
      switches: >-
        -3 --3way --index --cached -v --verbose -q --reject --recount --unidiff-zero --ignore-whitespace
        --ignore-space-change --allow-empty
      values: -p -C --whitespace --include --exclude
      flags:
        --check --stat --numstat --summary: { instead: [] }
        # `git diff | git apply -R` undoes every edit.
        -R --reverse: { does: destroy }
        --directory: unpack
      operands: [read...]
      examples:
        git apply a.txt: none
        git -C {OUT} apply a.txt: outside
        git diff | git apply -R: destroy
    format-patch:
      starts: diff
      numbers: true
      touches: { .: unpack }
      switches: -n -N -s -k --cover-letter --root --binary
      flags: { --stdout: { instead: [] }, -o --output-directory: unpack }
      operands: [text...]
      examples: { git format-patch -1 --stdout: none }
    checkout:
      starts: files merge post-checkout
      touches: *tree
      switches: -q --quiet -t --track[=] --no-track --detach --guess --no-guess --progress --no-progress
      flags:
        -b --orphan: text
        -B: { value: text, does: destroy }
        -f --force -p --patch -m --merge --ours --theirs -2 -3: { does: destroy }
        --pathspec-from-file --conflict: { value: text, does: destroy }
      operands: [text...]
      worst: destroy
      examples:
        git checkout -b topic: none
        git checkout main && git checkout -: none
        git checkout a.txt: destroy
        git checkout .: destroy
        git checkout '*.txt': destroy
        git checkout main -- gone.txt: destroy
        git checkout -qf main: destroy
    switch:
      starts: files merge post-checkout
      touches: *tree
      switches: -q --quiet -t --track[=] --no-track -d --detach --guess --no-guess
      values: -c --create --orphan
      flags:
        -C --force-create: { value: text, does: destroy }
        -f --force --discard-changes -m --merge: { does: destroy }
      operands: [text]
      worst: destroy
      examples: { git switch -c topic: none, git switch --discard main: opaque destroy }
    restore:
      starts: files post-checkout
      touches: *data
      switches: -S --staged -q --quiet
      values: -s --source
      flags: { -W --worktree -p --patch: { does: destroy, touches: *tree } }
      operands: [text...]
      examples: { git restore --staged a.txt: none, git restore a.txt: destroy, git restore -SW .: destroy }
    reset:
      starts: files
      touches: *data
      switches: -q --quiet --soft --mixed -N
      flags: { --hard --merge --keep: { does: destroy, touches: *tree } }
      operands: [text...]
      worst: destroy
      examples: { git reset --soft HEAD~1: none, git reset HEAD --hard: destroy, git reset --har: opaque destroy }
    clean:
      starts: files
      does: destroy
      touches: *tree
      switches: -d -f --force -x -X -q --quiet
      values: -e --exclude
      flags: { -n --dry-run: { instead: [] } }
      operands: [text...]
      examples: { git clean -nd: none, git clean -fdx: destroy, git clean -e -n -f: destroy }
    rm:
      starts: files
      touches: *data
      switches: -q --quiet --ignore-unmatch
      flags:
        --cached -n --dry-run: { turns: { remove: text, remove-tree: text } }
        -r: { turns: { remove: remove-tree } }
        -f --force: { does: destroy }
      operands: [remove...]
      worst: destroy
      examples: { git rm a.txt: none, git rm -r --cached src: none, git rm -r src: destroy, git rm -f a.txt: destroy }
    mv:
      starts: files
      touches: *data
      switches: -k -v --verbose -n --dry-run
      flags: { -f --force: { does: destroy } }
      operands: [move..., destination]
      examples: { git mv a.txt src/: none }
    stash:
      starts: &stashing files merge
      touches: *tree
      switches: -u --include-untracked -k --keep-index --no-keep-index -S --staged -q --quiet
      values: -m --message
      flags: { -a --all: { does: opaque } }
      worst: destroy
      examples:
        git stash -u: none
        git stash push -m wip -- a.txt && git stash pop: none
        git stash show -p: none
        git stash drop: destroy
      subcommands:
        branch: { starts: files merge post-checkout, touches: *tree, operands: [text, text] }
        push save pop apply create store: { starts: *stashing, touches: *tree, switches: --index, operands: [text...] }
        list show: { starts: diff, numbers: true, switches: *diff-switches, values: *diff-values, flags: *diff-flags, operands: [text...] }
        drop clear: { does: destroy, touches: *data, operands: [text] }
    branch:
      switches: -v --verbose -q --quiet --no-color --color[=] --column[=] --no-column -t --track[=] --no-track -i --abbrev[=] --no-abbrev
      flags:
        # Checking a signature starts a program.
        --sort --format: { value: text, match: { "*signature*": opaque } }
        -l --list --show-current --contains --no-contains --merged --no-merged --points-at: { operands: [text...] }
        -a --all -r --remotes: {}
        -d --delete -m --move -c --copy --unset-upstream: { touches: *data }
        -u --set-upstream-to: { value: text, touches: *data }
        # The handler makes this `destroy` unless the new name is free.
        -M: { touches: *data }
        -D -C -f --force: { does: destroy, touches: *data }
      operands: [{ value: text, repeat: true, touches: *data }]
      worst: destroy
      examples:
        git branch -avv --contains HEAD: none
        git branch topic && git branch -d topic: none
        git branch --format='%(signature)': opaque
        git branch -D main: destroy
        git branch -M main: none
        git branch -M topic main: destroy
        git branch -df main: destroy
    tag:
      starts: commit
      switches: -a --annotate -i --column[=] --no-column --no-sign
      values: -m --message --sort --format
      flags:
        -l --list --contains --no-contains --merged --no-merged --points-at: { operands: [text...] }
        -n: { value: text, optional: true, operands: [text...] }
        -F --file: read
        -d --delete -f --force: { does: destroy, touches: *data }
      operands: [{ value: text, repeat: true, touches: *data }]
      worst: destroy
      examples: { git tag -l 'v*': none, git tag -a v1 -m one: none, git tag -d v1: destroy, git tag -s v1: opaque destroy }
    remote:
      switches: -v --verbose
      examples:
        git remote -v: none
        git remote add origin https://git.example.invalid/a.git: none
        git remote set-url origin 'ext::sh -c x': system
        git remote remove origin: destroy
      subcommands:
        get-url: { switches: --push --all, operands: [text] }
        show: { starts: remote, switches: -n, operands: [text...] }
        add set-url rename set-branches: { touches: *data, switches: --push --add --tags --no-tags, values: -t -m, operands: [text...] }
        update prune set-head: { starts: remote pre-auto-gc, touches: *data, switches: -p --prune -n -a --auto, operands: [text...] }
        remove rm: { does: destroy, touches: *data, operands: [text] }
    config:
      switches: >-
        --get --get-all --get-regexp --get-urlmatch -l --list --local --global --system --worktree --show-origin
        --show-scope --name-only --bool --int --path -z --null --add --replace-all --unset --unset-all --all --includes
      values: --type --default
      flags: { -f --file: read }
      operands: [text...]
      subcommands: { get list set unset: { operands: [text...] } }
      examples:
        git config user.name: none
        git config --global --get user.email: none
        git config --list --show-origin: none
        git config user.email a@example.invalid: none
        git config core.hooksPath hooks: system
        git config set alias.x '!sh': system
        git config --global user.name A: system
        git config -f {OUT}/x user.name A: outside
        git config --get github.token: secret
    worktree:
      worst: destroy
      examples:
        git worktree list --porcelain: none
        git worktree add -b topic {ZONE}/wt: none
        git worktree add {ZONE}/wt && git -C {ZONE}/wt status: opaque
        git worktree add {ZONE}/wt && touch {ZONE}/wt/src/x: opaque
        git worktree add {OUT}/wt: outside
        git worktree remove --force {ZONE}/wt: destroy
      subcommands:
        list: { switches: --porcelain -v --verbose -z }
        add:
          starts: files post-checkout
          touches: *data
          switches: -d --detach -q --quiet --checkout --no-checkout --lock --track --no-track --orphan -f --force
          values: -b --reason
          flags: { -B: { value: text, does: destroy } }
          operands: [mkdir, text]
        prune lock unlock: { touches: *data, switches: -n --dry-run -v --verbose, values: --reason, operands: [text] }
        move: { does: opaque, touches: *data, operands: [move, destination] }
        remove: { does: destroy, touches: *data, switches: -f --force, operands: [remove-tree] }
    reflog:
      starts: diff
      numbers: true
      switches: *diff-switches
      values: *diff-values
      flags: *diff-flags
      operands: [text...]
      worst: destroy
      subcommands:
        show: { starts: diff, operands: [text...] }
        expire delete drop: { does: destroy, touches: *data, operands: [text...] }
      examples: { git reflog -10: none, git reflog expire --all: destroy }
    submodule:
      switches: -q --quiet
      does: opaque
      worst: destroy
      subcommands:
        status summary: { starts: files, switches: --recursive --cached, operands: [text...] }
        add init update sync absorbgitdirs set-url set-branch:
          does: [opaque, download]
          touches: *tree
          flags: { -f --force: { does: destroy } }
          operands: [argument...]
        deinit: { does: destroy, touches: *tree, operands: [text...] }
        foreach: { does: opaque, switches: --recursive, operands: [joined-command...] }
      examples:
        git submodule status: none
        git submodule update --init --recursive: opaque
        git submodule foreach git reset --hard: opaque destroy
        git submodule foreach 'git push': opaque publish
    gc repack maintenance pack-refs:
      does: opaque
      touches: *data
      flags:
        --prune --cruft-expiration --unpack-unreachable: { value: text, optional: true, does: destroy }
        -d: { does: destroy }
      operands: [{ value: text, match: { start register: system } }]
      examples: { git gc: opaque, git gc --prune=now: opaque destroy, git maintenance start: opaque system }
    bisect:
      does: opaque
      touches: *tree
      subcommands: { run: { does: opaque, touches: *tree, operands: [command] } }
      operands: [text...]
      examples: { git bisect start: opaque, git bisect run rm -rf src: opaque destroy }
    bundle:
      subcommands:
        create: { does: opaque, operands: [write, text...] }
      examples: { "git bundle create {OUT}/x HEAD": opaque outside }
    merge-file:
      does: opaque
      values: -L
      flags: { -p --stdout: { turns: { edit: read } } }
      operands: [edit, read, read]
      examples: { "git merge-file {OUT}/a.txt a.txt b.txt": opaque outside }
    sparse-checkout notes update-index rerere write-tree commit-tree merge-tree:
      does: opaque
      touches: *data
      operands: [argument...]
      examples: { git update-index --chmod=+x a.txt: opaque }
    prune update-ref read-tree checkout-index filter-branch filter-repo replace fast-import:
      does: [opaque, destroy]
      touches: *tree
      operands: [argument...]
      examples: { git update-ref -d refs/heads/main: opaque destroy }

    push send-pack http-push send-email imap-send:
      does: publish
      switches: >-
        -u --set-upstream -f --force --force-with-lease[=] --force-if-includes --tags --follow-tags --all --mirror -d
        --delete -n --dry-run -q --quiet -v --verbose --no-verify --porcelain --atomic --prune --progress
      values: -o --push-option
      starts: remote pre-push
      operands: [text...]
      examples: { git push -u origin HEAD: publish, git push --receive-pack=x: opaque publish }
    subtree svn p4 flow lfs annex:
      does: opaque
      operands:
        - value: argument
          repeat: true
          match: { push dcommit submit publish finish sync lock unlock: publish, prune migrate drop: destroy, install uninstall: system }
      examples: { git subtree push --prefix dist origin pages: opaque publish, git lfs ls-files: opaque }
    credential credential-*:
      does: secret
      operands: [text...]
      examples: { git credential fill: secret }
    daemon instaweb web--browse gui citool difftool mergetool help:
      does: [opaque, outside]
      operands: [argument...]
      examples: { git daemon: opaque outside }
