# Three daemons on one PostgreSQL database, which you provide, behind HAProxy. See docs/deploy.md.
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ringmaster
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  # Long enough for HAProxy to find a new node before an old one goes.
  minReadySeconds: 20
  # Each migration may take 10 minutes, which is all that a rollout gets by default.
  progressDeadlineSeconds: 3600
  selector:
    matchLabels: {app: ringmaster}
  template:
    metadata:
      labels: {app: ringmaster}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 7450
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: ringmaster}
      containers:
        - name: ringmaster
          image: ringmaster:0.2.0
          args:
            - --rules=/etc/ringmaster/rules/rules.yaml
            - --secret-file=/etc/ringmaster/secret/secret
            - --store=postgresql://ringmaster@postgresql/ringmaster
            - --websocket=0.0.0.0:7452
            - --log-json
          env:
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: ringmaster-postgresql, key: password}
          ports:
            - {name: games, containerPort: 7450}
            - {name: console, containerPort: 7451}
            - {name: websocket, containerPort: 7452}
          # /healthz answers during a migration, so that only holds back readiness.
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
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: rules, mountPath: /etc/ringmaster/rules, readOnly: true}
            - {name: secret, mountPath: /etc/ringmaster/secret, readOnly: true}
            - {name: recordings, mountPath: /var/lib/ringmaster}
      volumes:
        - name: rules
          configMap: {name: ringmaster-rules}
        - name: secret
          secret: {secretName: ringmaster}
        - name: recordings
          emptyDir: {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ringmaster
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: ringmaster}
---
# Headless, so that its name gives HAProxy the address of each node.
apiVersion: v1
kind: Service
metadata:
  name: ringmaster-nodes
spec:
  clusterIP: None
  selector: {app: ringmaster}
  ports:
    - {name: games, port: 7450}
    - {name: console, port: 7451}
    - {name: websocket, port: 7452}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ringmaster-haproxy
spec:
  replicas: 2
  selector:
    matchLabels: {app: ringmaster-haproxy}
  template:
    metadata:
      labels: {app: ringmaster-haproxy}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 99  # the image's haproxy
        fsGroup: 99
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: haproxy
          image: haproxy:2.8
          # Without -n it sizes itself by the limit on files, which a container may set very high.
          args: [-f, /etc/haproxy/haproxy.cfg, -n, "10000"]
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - name: RINGMASTER_NODES
              value: ringmaster-nodes.$(NAMESPACE).svc.cluster.local
          ports:
            - {name: tls, containerPort: 7443}
          readinessProbe:
            tcpSocket: {port: tls}
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 2Gi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: configuration, mountPath: /etc/haproxy, readOnly: true}
            - {name: run, mountPath: /run/haproxy}
      volumes:
        - name: configuration
          projected:
            sources:
              - configMap: {name: ringmaster-haproxy}
              - secret: {name: ringmaster-tls}
        - name: run
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: ringmaster
spec:
  type: LoadBalancer
  # HAProxy limits the connections from each address, so it must see the real ones.
  externalTrafficPolicy: Local
  selector: {app: ringmaster-haproxy}
  ports:
    - {name: tls, port: 7443}
