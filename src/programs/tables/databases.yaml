# Database clients and migration tools. A query can call functions, and a client reads start-up files, so each is opaque.

# Statements that are not in the call come from its input, which may say anything.
psql pgcli:
  info: --help --version -V
  does: [opaque, publish]
  switches: -1 -a -A -b -e -E -H -n -q -t -w -W -x -X --csv --expanded --no-align --no-password --no-psqlrc --quiet --single-transaction --tuples-only
  values: -d -F -h -p -P -U -v --dbname --field-separator --host --port --pset --set --username --variable
  flags:
    -c --command: { value: sql, instead: opaque }
    -l --list: { instead: opaque }
    -f --file: { value: read, does: publish }
    -o -L --output --log-file: write
  operands: [text, text]
  examples:
    psql -h example.invalid -Atc 'select count(*) from orders': opaque
    psql -d app -c 'TRUNCATE orders': opaque publish
    psql app -f a.txt: opaque publish
    psql app < a.txt: opaque publish

mysql mariadb mycli:
  info: --help --version -V
  does: [opaque, publish]
  switches: -B -E -N -r -s -t -v --batch --raw --silent --skip-column-names --table --vertical
  values: -D -h -P -S -u --database --default-character-set --host --port --protocol --socket --user
  flags:
    -p --password: { value: text, optional: true }
    -e --execute: { value: sql, instead: opaque }
  operands: [text]
  examples:
    mysql -u app -e 'show tables' app: opaque
    mysql -e 'drop database app': opaque publish

sqlcmd clickhouse-client clickhouse cqlsh snowsql cockroach usql sqlplus influx cypher-shell:
  does: [opaque, publish]
  values: -d -h -P -S -U --database --host --port --user
  flags:
    -e -q -Q --execute --query: { value: sql, instead: opaque }
  operands: [argument...]
  examples:
    sqlcmd -Q 'select 1': opaque
    sqlcmd -Q 'delete from orders': opaque publish

# The database is one file, which the fence covers.
sqlite3 duckdb:
  style: words
  info: -version --version
  does: opaque
  switches: -bail -batch -box -column -csv -header -json -line -list -markdown -noheader -readonly -table
  values: -separator -nullvalue
  flags:
    -c -cmd -init: argument
  operands: [read, { value: argument, repeat: true, match: { "*drop?table* *drop?schema* *delete?from*": destroy } }]
  examples:
    sqlite3 -header a.txt 'select 1': opaque
    sqlite3 a.txt 'DROP TABLE orders': opaque destroy

redis-cli valkey-cli:
  info: --help --version
  does: opaque
  switches: --scan --bigkeys --stat -c --json --no-auth-warning --no-raw --raw --tls
  values: -a -h -n -p -s -u --pass --pattern --user
  # With no command, it takes them from its input.
  default: input
  operands:
    - value: text
      match:
        ? >-
          PING INFO DBSIZE KEYS SCAN TYPE TTL PTTL EXISTS GET MGET STRLEN HGET HGETALL HKEYS HLEN HMGET HSCAN LLEN LRANGE LINDEX
          SCARD SMEMBERS SISMEMBER ZCARD ZRANGE ZREVRANGE ZSCORE XLEN XRANGE XINFO TIME
        : []
        FLUSHALL FLUSHDB: [publish, destroy]
        "*": publish
      unless: --scan --bigkeys --stat
  examples:
    redis-cli -h example.invalid ping: opaque
    redis-cli set one 1: opaque publish
    redis-cli < a.txt: opaque publish
    redis-cli FLUSHALL: opaque publish destroy

mongosh mongo mongoimport mongorestore pg_restore pgbench mysqladmin mysqlimport etcdctl rabbitmqctl kafka-topics kafka-topics.sh kcat:
  info: --help --version
  does: [opaque, publish]
  operands: [argument...]
  examples:
    mongosh --eval 'db.dropDatabase()': opaque publish destroy

createdb createuser vacuumdb reindexdb:
  info: --help --version
  does: publish
  style: plain
  operands: [text...]
  examples:
    createdb app: publish

dropdb dropuser pg_resetwal pg_dropcluster:
  info: --help --version
  does: [publish, destroy]
  style: plain
  operands: [text...]
  examples:
    dropdb app: publish destroy

pg_isready:
  switches: -q --quiet
  values: -d -h -p -t -U --dbname --host --port --timeout --username
  examples:
    pg_isready -h example.invalid: none

pg_dump pg_dumpall mysqldump mongodump:
  does: opaque
  flags:
    -f --file --result-file --out: write
  operands: [argument...]
  examples:
    pg_dump -f {OUT}/dump.sql app: opaque outside

pg_ctl pg_ctlcluster:
  does: outside
  style: plain
  operands: [text...]
  examples:
    pg_ctl restart: outside

prisma:
  values: --schema --config
  subcommands:
    migrate:
      subcommands:
        status diff: &look { does: opaque, operands: [argument...] }
        reset: &reset { does: [opaque, destroy], operands: [argument...] }
        deploy: &deploy { does: [opaque, publish], operands: [argument...] }
        "*": &migrate { does: [opaque, outside], operands: [argument...] }
    db:
      subcommands:
        pull: *look
        push:
          <<: *migrate
          flags:
            --force-reset --accept-data-loss: { does: destroy }
        execute: *deploy
        "*": *migrate
    "*": *look
  examples:
    prisma generate: opaque
    prisma migrate dev: opaque outside
    prisma migrate reset --force: opaque destroy
    prisma db push --accept-data-loss: opaque outside destroy

supabase:
  worst: publish
  subcommands:
    init gen test inspect help: *look
    status login logout secrets: { does: [opaque, secret], operands: [text...] }
    start link: *migrate
    stop:
      <<: *migrate
      flags:
        --no-backup: { does: destroy }
    "*":
      does: [opaque, publish]
      subcommands:
        list new diff lint dump pull: *look
        reset delete: *reset
        "*": *deploy
  examples:
    supabase migration list: opaque
    supabase db push: opaque publish
    supabase db reset: opaque destroy

# Wherever the verb stands, it says what happens to the database.
? >-
  alembic drizzle-kit knex sequelize sequelize-cli typeorm mikro-orm flyway liquibase goose dbmate migrate atlas diesel sqlx
  django django-admin manage.py flask
: does: opaque
  operands: [{ value: argument, repeat: true, match: migrations }]
  examples:
    alembic revision --autogenerate: opaque
    alembic upgrade head: opaque outside
    alembic downgrade base: opaque destroy

dbt:
  does: opaque
  subcommands:
    run build seed snapshot run-operation clone retry: { does: [opaque, publish], operands: [text...] }
  operands: [argument...]
  examples:
    dbt compile: opaque
    dbt run --full-refresh: opaque publish
