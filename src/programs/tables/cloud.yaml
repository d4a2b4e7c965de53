# Cloud, infrastructure and deployment clients. Only the verbs that look are let through, and those are opaque, since
# these clients load plugins and credential helpers. Every other verb is `publish`.

aws awscli awslocal:
  info: --version
  switches: --debug --no-cli-pager --no-paginate --no-sign-request --no-verify-ssl
  values: --color --endpoint-url --output --profile --query --region
  worst: publish
  subcommands:
    help: &look { does: opaque, operands: [argument...] }
    configure:
      does: secret
      subcommands:
        list list-profiles: *look
        "*": &credentials { does: secret, style: plain, operands: [text...] }
    login logout sso: *credentials
    s3:
      worst: publish
      subcommands:
        ls help: *look
        cp:
          does: opaque
          switches: --recursive --quiet --no-progress --only-show-errors
          values: --exclude --include
          operands: [sync-source, sync-destination]
          worst: publish
        rm rb: &remove { does: [publish, destroy], style: plain, operands: [argument...] }
        "*": &change { does: publish, style: plain, operands: [argument...] }
    "*":
      does: publish
      worst: publish
      subcommands:
        describe-* list-* head-* lookup-* search-* filter-* batch-get-* validate-* query scan tail wait help: *look
        get-*:
          does: opaque
          flags:
            --with-decryption --include-value --include-values: { does: secret }
          operands: [argument...]
        ? >-
          get-*secret-value batch-get-secret-value get-*token get-*password* get-*credentials* get-login get-function
          get-function-configuration assume-role* decrypt create-access-key
        : *credentials
        delete-* terminate-* purge-*: *remove
        "*": *change
  examples:
    aws sts get-caller-identity: opaque
    aws --region eu-west-1 ec2 describe-instances: opaque
    aws s3 cp s3://bucket/a.txt new.txt: opaque
    aws s3 cp a.txt s3://bucket/: opaque publish
    aws lambda invoke --function-name one out.json: publish
    aws s3 rm --recursive s3://bucket: publish destroy
    aws secretsmanager get-secret-value --secret-id one: secret
    aws ssm get-parameter --name one --with-decryption: opaque secret
    aws configure get aws_secret_access_key: secret

# The verb comes after any number of group names.
gcloud az doctl hcloud linode-cli oci ibmcloud aliyun tccli scw openstack databricks:
  switches: -q --quiet --help --version
  values: -o --account --configuration --format --output --profile --project --region --subscription --zone
  worst: publish
  subcommands:
    <<: &verbs
      list ls show describe get get-value get-iam-policy read tail version info help Describe* List*: *look
      delete destroy rm purge Delete*: *remove
      create update patch set add remove deploy start stop restart reset ssh scp cp mv rsync submit execute call invoke import: *change
      ? >-
        login logout activate-service-account print-*-token get-access-token get-credentials access secret keys credential
        credentials list-keys *connection-string* appsettings
      : *credentials
    "*":
      does: publish
      worst: publish
      subcommands:
        <<: *verbs
        "*":
          does: publish
          worst: publish
          subcommands:
            <<: *verbs
            "*":
              does: publish
              worst: publish
              subcommands:
                <<: *verbs
                "*": *change
  examples:
    gcloud compute instances list --format=json: opaque
    az account show: opaque
    gcloud run deploy web: publish
    gcloud compute instances delete list: publish destroy
    gcloud auth print-access-token: secret
    az keyvault secret show --name one: secret

gsutil bq s3cmd s5cmd azcopy ossutil:
  switches: -m -q
  worst: publish
  subcommands:
    ls list du cat stat show head version help: *look
    rm rb del remove: *remove
    "*": *change
  examples:
    gsutil ls gs://bucket: opaque
    gsutil -m rm -r gs://bucket: publish destroy

terraform tofu terragrunt:
  style: words
  switches: -help -version --help --version
  flags:
    -chdir: chdir
  worst: publish
  subcommands:
    init:
      does: opaque
      flags:
        -migrate-state -force-copy: { does: publish }
    validate fmt plan get graph providers version modules: *look
    # State holds secrets in the clear.
    show console login logout: *credentials
    output:
      does: opaque
      with-operands: secret
      flags:
        -json -raw: { does: secret }
      operands: [text]
    state workspace:
      subcommands:
        list select: *look
        show pull: { does: [opaque, secret], operands: [text] }
        "*": *change
    destroy: *remove
    "*": *change
  examples:
    terraform -chdir=src plan: opaque
    terraform apply -auto-approve: publish
    terraform destroy: publish destroy
    terraform output -json: opaque secret

pulumi cdk aws-cdk cdktf serverless sls sst amplify eb azd packer kamal dokku convex: &deployer
  does: publish
  # Some hand over to the project's own copy, even for these.
  flags: &about
    --help -h --version: { instead: opaque }
  values: -s --profile --stack --stage --region
  worst: publish
  subcommands: &deployer-commands
    preview synth synthesize diff list ls validate fmt codegen print info status logs version whoami about doctor help: *look
    destroy down delete remove terminate: *remove
    login logout config secret secrets env: *credentials
    "*": *change
  examples:
    cdk synth: opaque
    pulumi up --yes: publish
    sls remove: publish destroy

sam:
  <<: *deployer
  subcommands:
    <<: *deployer-commands
    build init: *look
  examples:
    sam build: opaque
    sam deploy --guided: publish

ansible ansible-playbook ansible-pull salt knife fab pssh pdsh:
  does: [opaque, publish]
  values: -i -l --inventory --limit
  flags:
    --help --version --syntax-check --list-hosts --list-tasks --list-tags: { instead: opaque }
  operands: [argument...]
  examples:
    ansible-playbook --syntax-check a.txt: opaque
    ansible-playbook -i b.txt a.txt: opaque publish

# With no subcommand, or with a folder, vercel deploys.
vercel vc netlify netlify-cli ntl wrangler firebase firebase-tools fly flyctl heroku railway render eas eas-cli shopify stripe twilio sentry sentry-cli modal:
  does: publish
  flags: *about
  values: -a -c -e --app --config --cwd --env --project --scope
  worst: publish
  subcommands:
    help version whoami status list ls logs tail inspect info doctor types validate dev emulators:* *:list *:info: *look
    login logout auth auth:* login:* token tokens env env:* secret secrets variables config config:* pull *:credentials*: *credentials
    remove rm delete destroy *:delete *:destroy pg:reset: *remove
    "*":
      does: publish
      style: plain
      operands: [text...]
      subcommands:
        list ls status info dev: *look
  examples:
    wrangler dev: opaque
    wrangler deployments list: opaque
    vercel: publish
    npx @railway/cli@4 up: opaque publish
    vercel --prod: opaque publish
    netlify deploy --prod: publish
    heroku apps:destroy: publish destroy
    fly apps destroy web: publish
    vercel env pull: secret

# The cmdlets of cloud and database modules that change something.
? >-
  [Nn]ew-[Aa]z* [Ss]et-[Aa]z* [Uu]pdate-[Aa]z* [Ss]top-[Aa]z* [Rr]estart-[Aa]z* [Rr]emove-[Aa]z* [Rr]emove-[Mm]g* [Rr]emove-[Ss]3*
  [Ww]rite-[Ss]3* [Rr]emove-[Ee][Cc]2* [Ii]nvoke-[Ss]ql[Cc]md
: <<: *change
  examples:
    Remove-AzResourceGroup -Name app: publish
