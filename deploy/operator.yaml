apiVersion: apps/v1
kind: Deployment
metadata:
  name: freshet-operator
  namespace: freshet-system
spec:
  # More are standbys: one leads, by a Lease.
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: freshet-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: freshet-operator
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      serviceAccountName: freshet-operator
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: freshet
          image: freshet
          command: [freshet, operator]
          args: [--host, 0.0.0.0]
          ports:
            - name: metrics
              containerPort: 8080
          readinessProbe:
            httpGet: {path: /healthz, port: 8080}
            periodSeconds: 5
            timeoutSeconds: 5
          # It fails once a resource or a warehouse has had no attention for five minutes.
          livenessProbe:
            httpGet: {path: /healthz, port: 8080}
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          env:
            # With these it finds its own pod, and so its image, and its Lease.
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: FRESHET_JAVA_OPTS
              value: >-
                -XX:+UseSerialGC -Xms32m -Xmx112m -XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError
                -Dorg.slf4j.simpleLogger.defaultLogLevel=error
                -Dorg.slf4j.simpleLogger.showThreadName=true
          resources:
            requests:
              cpu: 50m
              memory: 256Mi
            limits:
              memory: 256Mi
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: scratch
              mountPath: /tmp
      volumes:
        - name: scratch
          emptyDir: {}
