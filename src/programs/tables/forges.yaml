# Clients of code hosts and trackers, and version control other than git.

gh:
  info: --help --version
  values: -R --repo
  worst: publish
  subcommands:
    pr:
      worst: publish
      subcommands:
        list ls view status checks diff: &query
          switches: >-
            -c -d -i -v --all --archived --comments --draft --exclude-drafts --exclude-pre-releases --exit-status --fail-fast --failed
            --fork --compact --log --log-failed --merged --name-only --no-archived --patch --required --source --verbose --watch --yaml
          values: >-
            -a -A -b -B -e -H -j -l -L -m -o -r -s -S -t -u --app --assignee --attempt --author --base --branch --color --commit
            --created --env --event --extension --filename --format --head --interval --job --json --label --language --limit --match
            --mention --milestone --order --org --owner --ref --search --sort --state --status --template --topic --updated
            --user --visibility --workflow
          flags:
            -q --jq: jq
            --web: { does: outside }
            # This is --workflow for a list of runs, and --web elsewhere.
            -w: { does: opaque }
          operands: [text...]
        checkout co:
          does: opaque
          flags:
            -f --force: { does: destroy }
          operands: [text]
        "*": &change { does: publish, style: plain, operands: [argument...] }
    issue label workflow cache ruleset rs project org secret gpg-key ssh-key discussion:
      worst: publish
      subcommands:
        list ls view status check item-list field-list: *query
        "*": *change
    variable:
      worst: publish
      subcommands:
        list ls get: *query
        "*": *change
    run release:
      worst: publish
      subcommands:
        list ls view watch verify: *query
        download:
          does: [download, opaque]
          switches: --clobber --skip-existing
          values: -A -n -p --archive --name --pattern
          flags:
            -D --dir: { value: unpack, instead: [download, opaque] }
            -O --output: { value: write, instead: download }
          touches: { .: unpack }
          operands: [text]
        "*": *change
    repo gist:
      worst: publish
      subcommands:
        list ls view gitignore license: *query
        clone: { does: opaque, operands: [text, mkdir...], default: . }
        set-default: &local { does: opaque, operands: [text...] }
        delete: { does: [publish, destroy], style: plain, operands: [argument...] }
        "*": *change
    search status: *query
    api:
      does: download
      switches: -i --include --paginate --silent --slurp --verbose
      values: -p -t --hostname --preview --template
      flags:
        -H --header: { value: text, match: { "X-HTTP-Method*": publish } }
        --cache: { value: text, does: opaque }
        -q --jq: jq
        -X --method: { value: text, match: { "GET HEAD": [], "*": publish } }
        # Fields make the request a POST, unless the method is given.
        -f -F --field --raw-field: { value: data, does: publish, unless: -X --method }
        --input: { value: read, does: publish }
      operands: [argument]
      worst: publish
      subcommands:
        graphql:
          flags:
            -f -F --field --raw-field: { value: data, match: { "query=*mutation* query=@*": publish } }
          worst: publish
    auth:
      worst: secret
      subcommands:
        status:
          switches: -a --active
          values: -h --hostname
          flags:
            -t --show-token: { does: secret }
          worst: secret
        setup-git: { does: system }
        "*": { does: secret, style: plain, operands: [text...] }
    config alias extension extensions ext:
      subcommands:
        list ls search: *query
        get: { values: -h --host, operands: [{ value: text, match: { "*token*": secret } }] }
        # These make gh run other programs.
        "*": { does: system, style: plain, operands: [text...] }
    browse:
      does: outside
      flags:
        -n --no-browser: { instead: [] }
      operands: [text]
    version help completion: { operands: [text...] }
    "*": *change
  examples:
    gh pr view 7 --json title,state --jq .title: none
    gh run list -R team/app --limit 5: none
    gh api repos/team/app/pulls --paginate: none
    gh api -X GET search/issues -f q=crash: none
    gh api graphql -f query='{viewer{login}}': none
    gh auth status: none
    gh pr checkout 7: opaque
    gh pr create --help: opaque
    gh run download 7 -D {OUT}: opaque outside
    gh pr create --fill: publish
    gh pr merge 7 --squash: publish
    gh api repos/team/app/issues -f title=one: publish
    gh api -X DELETE repos/team/app: publish
    gh api graphql -f query='mutation{x}': publish
    gh some-extension run: publish
    gh repo delete team/app --yes: publish destroy
    gh auth token: secret
    gh config get -h github.com oauth_token: secret
    gh auth status --show-token: secret
    gh extension install team/gh-tool: system

glab tea hub:
  info: --help --version
  values: -R --repo
  worst: publish
  subcommands:
    api:
      does: opaque
      switches: -i --include --paginate --silent
      values: -H --header --hostname
      flags:
        -X --method: { value: text, match: { "GET HEAD": [], "*": publish } }
        -f -F --field --raw-field --input: { value: data, does: publish }
      operands: [text]
      worst: publish
    auth login logins config token variable:
      subcommands:
        status:
          does: opaque
          flags:
            -t --show-token: { does: secret }
        "*": { does: secret, style: plain, operands: [text...] }
    version help status log diff show clone: *local
    "*":
      does: publish
      worst: publish
      subcommands:
        list ls view show status diff trace get lint checkout clone search: *local
        "*": *change
  examples:
    glab mr list --all: opaque
    glab mr merge 7: publish
    glab variable get KEY: secret

jira acli linear:
  subcommands:
    "*":
      does: publish
      worst: publish
      subcommands:
        list ls view search: *local
        "*": *change
  examples:
    jira issue list: opaque
    jira issue create: publish

hg sl:
  values: -R --repository --config
  flags:
    --cwd: chdir
  subcommands:
    push email phabsend pr: *change
    revert purge clean strip rollback prune: &discard { does: [opaque, destroy], operands: [text...] }
    update up checkout co goto:
      does: opaque
      flags:
        -C --clean: { does: destroy }
      operands: [text...]
    "*": *local
  examples:
    hg status: opaque
    hg push: publish
    hg update -C: opaque destroy

svn p4 cvs:
  values: --username --password
  worst: publish
  subcommands:
    status st diff di log info list ls cat blame annotate checkout co update up add export help: *local
    revert cleanup clean: *discard
    "*": *change
  examples:
    svn status: opaque
    svn commit -m one: publish
    svn revert -R .: opaque destroy

jj:
  values: -R --repository --config
  subcommands:
    git gerrit:
      subcommands:
        push upload: *change
        "*": *local
    abandon restore: *discard
    "*": *local
  examples:
    jj log: opaque
    jj git push: publish

gt:
  subcommands:
    submit s ss merge: *change
    delete dl: *discard
    auth: { does: secret }
    "*": *local
  examples:
    gt submit: publish

git-push:
  <<: *change
  examples:
    git-push origin: publish

git-filter-repo bfg:
  <<: *discard
  examples:
    git-filter-repo: opaque destroy

# The beads tracker keeps its issues in the project, and can push them.
bd br:
  switches: --json --readonly --no-daemon --quiet
  values: --actor --db
  subcommands:
    sync: *change
    dolt:
      subcommands:
        push: *change
        "*": *local
    purge delete reset:
      <<: *discard
      flags:
        --dry-run: { instead: opaque }
    hooks setup: { does: system, operands: [text...] }
    "*": *local
  examples:
    bd ready --json: opaque
    bd dolt push: publish
