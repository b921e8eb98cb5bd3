# A daemon in each game server's pod, with a SQLite store of its own. See docs/deploy.md.
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: game
spec:
  serviceName: game
  replicas: 1
  selector:
    matchLabels: {app: game}
  template:
    metadata:
      labels: {app: game}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {fsGroup: 7450}
      # As a sidecar (Kubernetes 1.29 or later), it starts before the game and stops after it.
      initContainers:
        - name: ringmaster
          image: ringmaster:0.2.0
          restartPolicy: Always
          command:
            - ringmasterd
            - --listen=127.0.0.1:7450
            - --console=0.0.0.0:7451
            - --rules=/etc/ringmaster/rules/rules.yaml
            - --secret-file=/etc/ringmaster/secret/secret
            - --store=/var/lib/ringmaster/ringmaster.db
            - --log-json
          ports:
            - {name: console, containerPort: 7451}
          # /healthz answers during a migration, so that only holds back the pod's readiness.
          startupProbe:
            httpGet: {path: /healthz, port: console}
            periodSeconds: 1
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: console}
          readinessProbe:
            httpGet: {path: /readyz, port: console}
            periodSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: rules, mountPath: /etc/ringmaster/rules, readOnly: true}
            - {name: secret, mountPath: /etc/ringmaster/secret, readOnly: true}
            - {name: store, mountPath: /var/lib/ringmaster}
            - {name: tmp, mountPath: /tmp}
      containers:
        # Yours. It connects to 127.0.0.1:7450, with this token in rm_options.token.
        - name: game
          image: your-game-server
          env:
            - name: RINGMASTER_TOKEN
              valueFrom:
                secretKeyRef: {name: ringmaster-token, key: token}
      volumes:
        - name: rules
          configMap: {name: ringmaster-rules}
        - name: secret
          secret: {secretName: ringmaster}
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: store
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
