apiVersion: apps/v1
kind: Deployment
metadata:
  name: freshet-operator
  namespace: freshet-system
spec:
  # There is no leader election. Should two operators ever overlap, Job names and the warehouse's
  # commits keep the results right.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: freshet-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: freshet-operator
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
          env:
            # With these it finds its own pod, and so its image.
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
                -XX:+UseSerialGC -Xmx192m -XX:+ExitOnOutOfMemoryError
                -Dorg.slf4j.simpleLogger.defaultLogLevel=error
                -Dorg.slf4j.simpleLogger.showThreadName=true
          resources:
            requests:
              cpu: 50m
              memory: 256Mi
            limits:
              memory: 512Mi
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
