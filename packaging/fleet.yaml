# A fleet of servers for Agones. See "Fleets" in docs/hosting.md. It has not been tried on a cluster.
apiVersion: v1
kind: ConfigMap
metadata:
  name: hypersomnia
data:
  server.toml: |
    name = "Hypersomnia fleet"
    max_players = 16
    bots = 8
    bots_fill = true
    rotation = ["arena", "town", "island:raid"]
    admins = []
    lists = []
    # A pod's files go with it. To keep recordings and bans, make "data" below a shared volume.
    record = false
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: hypersomnia
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27415
          protocol: UDP
      # The server reports every two seconds, for as long as its game loop runs.
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          securityContext:
            fsGroup: 10001
          containers:
            - name: server
              image: hypersomnia:latest # put your registry in front, and pin a version
              args: [server, --agones, --config, /etc/hypersomnia/server.toml]
              resources:
                requests: {cpu: 250m, memory: 192Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: data, mountPath: /data}
                - {name: settings, mountPath: /etc/hypersomnia, readOnly: true}
                # Pods take over each other's addresses, so with a key each, players would be warned of changed keys.
                - {name: key, mountPath: /data/server.key, subPath: server.key, readOnly: true}
          volumes:
            - {name: data, emptyDir: {}}
            - {name: settings, configMap: {name: hypersomnia}}
            - {name: key, secret: {secretName: hypersomnia, defaultMode: 0440}}
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: hypersomnia
spec:
  fleetName: hypersomnia
  policy:
    type: Buffer
    # Two empty servers are always waiting.
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
