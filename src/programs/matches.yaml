# Lists that several tables use as `match: NAME`.

# What a script, target or task of this name is expected to do, whatever its body says.
tasks:
  ? >-
    *deploy* *publish* *and[_-]deploy* *and[_-]publish* release release[:_.-]* *[:_]release ship ship[:_-]* push push[:_-]* *[:_-]push upload upload[:_-]* *[:_-]upload
    promote promote[:_-]* rollout rollback provision apply *[:_-]apply
  : publish
  ? >-
    destroy destroy[:_-]* *[:_-]destroy teardown nuke nuke[:_-]* *db[:_-]reset* *db[:_-]drop* *db[:_-]wipe* *db[:_-]purge*
    db[:_-]truncate* db:schema:load db:migrate:reset db:seed:replant reset[:_-]db resetdb drop[:_-]db dropdb migrate[:_-]reset
    migrate[:_-]fresh prisma[:_-]reset ecto.reset ecto.drop
  : destroy
  "PREFIX=/usr* PREFIX=/opt*": system
  # These change a database, which no fence holds.
  ? >-
    migrate migrate[:_-]up migrate[:_-]down migrate[:_-]dev migration:run migration:revert *db[:_-]migrate *db[:_-]migrate:* *db[:_-]seed*
    *db[:_-]push db[:_-]rollback db[:_-]setup prisma[:_-]migrate ecto.migrate ecto.rollback ecto.setup
  : outside
  "test[:_-]* lint[:_-]* build[:_]release test[:_]release check[:_]release test[:_-]upload test[:_-]push pre-push prepublish*": []

# File patterns that select credentials. `[*]` is a star in the pattern itself.
secret-patterns:
  ? >-
    [*] .[*] [*].[*] .e[*] .en[*] .env .env[*] .env.[*] .env.local .env.prod* [*]env[*] [*].env [*].env[*] [*]*/.env [*]*/.env[*]
    [*].pem [*].key id_rsa* id_ed25519*
  : secret

# The verbs of database migration tools.
migrations:
  ? >-
    drop reset redo flush clean downgrade down rollback drop-all dropAll reset_db *:drop *:fresh *:undo *:undo:all *:rollback *:revert
    *:down *:wipe *:refresh *:reset *:fixtures:load
  : destroy
  deploy publish: publish
  "up upgrade update migrate push apply loaddata stamp *:latest *:up *:run *:migrate *:sync *:seed*": outside
