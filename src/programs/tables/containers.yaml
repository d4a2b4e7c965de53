# Containers, clusters and virtual machines. Their daemons work beyond any fence.

docker podman nerdctl:
  info: --help --version -v
  switches: -D --debug --tls --tlsverify
  values: -l --log-level
  flags:
    -H --host -c --context --config --connection --url: { value: text, does: opaque }
  worst: destroy
  subcommands:
    <<: &container-commands
      ps ls list images logs top port stats diff history events version info search df show: &query
        switches: -a -l -q -s --all --details --digests --follow --latest --no-stream --no-trunc --quiet --size --timestamps -t -f -v --verbose
        values: -n --filter --format --last --since --tail --until
        operands: [text...]
      # The full output holds the container's environment.
      inspect:
        does: secret
        values: --type
        flags:
          -f --format:
            value: text
            instead: []
            match: { "*.State* *.Mounts* *.NetworkSettings* *.Id* *.Name* *.Image* *.Size*": [], "* *.Config.Env* *json?.}}* *json?.Config}}*": secret }
        operands: [text...]
      run create exec: &run
        does: [opaque, outside]
        switches: -d -i -t -T -P --detach --init --interactive --rm --tty --no-deps --build
        values: -e -h -m -p -u -w --add-host --cpus --entrypoint --env --gpus --hostname --label --memory --name --network --net --platform --publish --restart --shm-size --user --workdir
        flags:
          --env-file: name
          -v --volume --mount: { value: argument, match: { "/:* /etc* /root* *docker.sock* *source=/,* *src=/,*": system } }
          --privileged: { does: system }
          --cap-add --device --pid --security-opt --userns: { value: text, does: system }
        operands: [text, code]
      start stop restart kill pause unpause wait tag pull rename connect disconnect: &drive
        does: outside
        values: -s -t --signal --time --timeout --platform
        switches: -q --quiet
        operands: [text...]
      build bake: &build
        does: [opaque, outside]
        flags:
          --push: { does: publish }
          -o --output --cache-to: { value: text, match: { "*push=true* *type=registry*": publish } }
          --secret --ssh: { value: argument, does: secret }
        operands: [argument...]
      rm rmi remove:
        does: outside
        switches: -f --force
        flags:
          -v --volumes: { does: destroy }
        operands: [text...]
      prune reset: &destroy { does: destroy, style: plain, operands: [text...] }
      push publish deploy: &publish { does: publish, style: plain, operands: [argument...] }
      login logout: &credentials { does: secret, style: plain, operands: [text...] }
      "*": &other { does: [opaque, outside], operands: [argument...] }
    container system:
      worst: destroy
      subcommands: *container-commands
    image network builder buildx context manifest:
      worst: destroy
      subcommands:
        <<: *container-commands
        inspect: *query
    volume:
      worst: destroy
      subcommands:
        ls list inspect: *query
        create: *drive
        "*": *destroy
    service stack swarm node secret config trust:
      worst: publish
      subcommands:
        ls list ps logs services: *query
        "*": *publish
    plugin machine: { does: system, style: plain, operands: [text...] }
    # A compose file can name programs, and fetch other files.
    compose: &compose
      info: --help --version
      values: -p --project-name --profile --project-directory --ansi --progress
      flags:
        -f --file --env-file: name
      worst: destroy
      subcommands:
        ps ls logs top port images version events stats: { <<: *query, does: opaque }
        config convert:
          does: [opaque, secret]
          flags:
            -q --quiet --services --volumes --profiles --images --no-interpolate: { instead: opaque }
        run exec: *run
        build: *build
        down rm:
          does: [opaque, outside]
          switches: --remove-orphans
          flags:
            -v --volumes: { does: destroy }
          operands: [text...]
        push publish: *publish
        "*": *other
  examples:
    docker ps -a --format '{{.Names}}': none
    docker logs --tail 20 web: none
    docker inspect -f '{{.State.Status}}' web: none
    docker compose -f a.txt ps: opaque
    docker restart web: outside
    docker compose up -d: opaque outside
    docker build -t app .: opaque outside
    docker run --rm alpine ls --help: opaque outside
    docker run --privileged alpine: opaque outside system
    docker run -v /:/host alpine: opaque outside system
    docker buildx build --push .: opaque outside publish
    docker push example.invalid/app: publish
    docker system prune -af: destroy
    docker volume rm data: destroy
    docker compose down -v: opaque outside destroy
    docker inspect web: secret
    docker compose config: opaque secret

docker-compose podman-compose:
  <<: *compose
  examples:
    docker-compose logs web: opaque
    docker-compose down --volumes: opaque outside destroy

skopeo crane oras buildah ko cosign:
  worst: publish
  subcommands:
    inspect ls list-tags manifest digest config version verify pull images: &look { does: opaque, operands: [argument...] }
    login logout auth: *credentials
    "*": *publish
  examples:
    skopeo inspect docker://example.invalid/app: opaque
    crane delete example.invalid/app: publish

# A kubeconfig can name a program that supplies the credentials.
kubectl oc:
  switches: -A --help --all-namespaces --insecure-skip-tls-verify
  values: -n -s -v --as --cluster --context --kubeconfig --namespace --request-timeout --server --token --user
  worst: publish
  subcommands:
    get:
      does: opaque
      values: -l -o --field-selector --output --selector --sort-by
      flags:
        --raw: { value: text, match: { "*secrets*": secret } }
      operands: [{ value: text, repeat: true, match: { "secret secrets secret[/,.]* secrets[/,.]* *,secret*": secret } }]
    describe logs top explain events version cluster-info api-resources api-versions diff wait kustomize completion help: *look
    auth rollout:
      subcommands:
        can-i whoami status history: *look
        "*": *publish
    config:
      subcommands:
        view:
          does: opaque
          flags:
            --raw --flatten: { does: secret }
        current-context get-*: *look
        "*": *other
    create:
      <<: *publish
      subcommands:
        token: *credentials
    port-forward proxy: *other
    delete drain: &remove { does: [publish, destroy], style: plain, operands: [argument...] }
    "*": *publish
  examples:
    kubectl -n app get pods -o wide: opaque
    kubectl rollout status deploy/web: opaque
    kubectl config use-context prod: opaque outside
    kubectl apply -f a.txt: publish
    kubectl exec web -- ls --help: publish
    kubectl delete ns app: publish destroy
    kubectl get secret token -o yaml: opaque secret
    kubectl config view --raw: opaque secret

helm helmfile:
  switches: --help
  values: -e -f -n --environment --kube-context --kubeconfig --namespace
  worst: publish
  subcommands:
    list ls status history show inspect search template lint version env package pull dependency dep create diff verify help: *look
    repo plugin:
      subcommands:
        list ls update: *look
        "*": *other
    get: { does: [opaque, secret], operands: [text...] }
    registry: *credentials
    uninstall un delete del destroy: *remove
    "*": *publish
  examples:
    helm template chart: opaque
    helm upgrade --install web chart: publish
    helm uninstall web: publish destroy

argocd flux istioctl eksctl kops velero skaffold tilt nomad consul:
  worst: publish
  subcommands:
    version get list status check logs diff render analyze validate: *look
    "*":
      does: publish
      worst: publish
      subcommands:
        list get status logs diff history: *look
        "*": *publish
  examples:
    argocd app list: opaque
    argocd app sync web: publish

kind k3d minikube colima limactl orb orbctl multipass vagrant virsh VBoxManage lxc incus devcontainer act:
  does: [opaque, outside]
  operands: [{ value: argument, repeat: true, match: { "delete destroy undefine unregistervm purge prune reset": destroy } }]
  subcommands:
    status list ls version: *look
    get: { does: opaque, operands: [{ value: text, repeat: true, match: { kubeconfig: secret } }] }
  examples:
    minikube status: opaque
    colima start: opaque outside
    kind delete cluster: opaque outside destroy
