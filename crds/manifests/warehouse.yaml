apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: warehouses.freshet.dev
  labels:
    app.kubernetes.io/part-of: freshet
  annotations:
    # Deleting a definition deletes every resource of its kind.
    argocd.argoproj.io/sync-options: Prune=false
spec:
  group: freshet.dev
  scope: Namespaced
  names:
    kind: Warehouse
    plural: warehouses
    singular: warehouse
    shortNames: [wh]
    categories: [freshet]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Endpoint
          type: string
          jsonPath: .status.endpoint
        - name: Message
          type: string
          priority: 1
          jsonPath: .status.conditions[?(@.type=="Ready")].message
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: A catalog of tables with its storage, and the server that answers SQL on it.
          type: object
          required: [spec]
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The wanted warehouse.
              type: object
              required: [storage]
              properties:
                storage:
                  description: Where the tables are kept. Give exactly one field. The claim cannot be exchanged later.
                  type: object
                  properties:
                    volumeClaimTemplate:
                      description: A claim for the operator to create, named <warehouse>-data. It outlives the Warehouse.
                      type: object
                      required: [size]
                      properties:
                        size:
                          description: The storage to request, such as 20Gi. Raising it expands the claim, if its class allows.
                          type: string
                          pattern: '^[1-9][0-9]{0,8}(\.[0-9]{1,3})?[MGTP]i?$'
                        storageClassName:
                          description: The claim's class, if not the cluster's default. Used only when the claim is created.
                          type: string
                          maxLength: 253
                        accessMode:
                          description: With ReadWriteOnce, all pods run on one node. Used only when the claim is created.
                          type: string
                          enum: [ReadWriteOnce, ReadWriteMany]
                          default: ReadWriteOnce
                    persistentVolumeClaim:
                      description: A claim that exists already.
                      type: object
                      required: [claimName]
                      properties:
                        claimName:
                          description: The name of a claim in this namespace.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                import:
                  description: The read-only volume that SyncJobs and COPY read files from. Give exactly one field. Changing it restarts the pods.
                  type: object
                  properties:
                    configMap:
                      description: A ConfigMap whose keys are files.
                      type: object
                      required: [name]
                      properties:
                        name:
                          description: The name of a ConfigMap in this namespace.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                        items:
                          description: The keys to show, and where. Without it, every key is a file at the top of the volume.
                          type: array
                          maxItems: 1000
                          items:
                            type: object
                            required: [key, path]
                            properties:
                              key:
                                description: A key of the ConfigMap.
                                type: string
                                maxLength: 253
                                pattern: '^[-._a-zA-Z0-9]+$'
                              path:
                                description: The file's path inside the volume, such as data/orders/1.csv.
                                type: string
                                minLength: 1
                                maxLength: 1024
                    persistentVolumeClaim:
                      description: A claim that holds the files.
                      type: object
                      required: [claimName]
                      properties:
                        claimName:
                          description: The name of a claim in this namespace.
                          type: string
                          maxLength: 253
                          pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                timeZone:
                  description: The time zone of SQL sessions, such as Europe/Berlin. Changing it restarts the server.
                  type: string
                  maxLength: 64
                  default: UTC
                users:
                  description: SQL users and groups, which SQL then cannot change. One that is removed is dropped, or only loses its login if it owns something.
                  type: array
                  maxItems: 1000
                  items:
                    type: object
                    required: [name]
                    properties:
                      name:
                        description: The role's name, in its exact letter case.
                        type: string
                        minLength: 1
                        maxLength: 63
                      passwordSecretRef:
                        description: Where its password is. Without one, it is a group, and cannot log in. A new password applies within a minute.
                        type: object
                        required: [name]
                        properties:
                          name:
                            description: A Secret of this namespace.
                            type: string
                            maxLength: 253
                            pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                          key:
                            description: The key in the Secret; password by default.
                            type: string
                            minLength: 1
                            maxLength: 253
                      administrator:
                        description: Whether it may do anything, as admin may.
                        type: boolean
                      memberOf:
                        description: The roles whose rights it has.
                        type: array
                        maxItems: 100
                        items:
                          type: string
                          minLength: 1
                          maxLength: 63
                schemas:
                  description: Schemas to create. One that is removed is kept.
                  type: array
                  maxItems: 1000
                  items:
                    type: object
                    required: [name]
                    properties:
                      name:
                        description: The schema's name, in its exact letter case.
                        type: string
                        minLength: 1
                        maxLength: 63
                      owner:
                        description: The role that owns the schema; admin by default.
                        type: string
                        minLength: 1
                        maxLength: 63
                      grants:
                        description: All that is granted on the schema. With these or an owner, SQL can change neither. A change applies at once.
                        type: array
                        maxItems: 1000
                        items:
                          type: object
                          required: [to, privileges]
                          properties:
                            to:
                              description: A role, or public for every user.
                              type: string
                              minLength: 1
                              maxLength: 63
                            privileges:
                              description: What the role may do.
                              type: array
                              minItems: 1
                              maxItems: 10
                              items:
                                type: string
                                enum: [Usage, Create, All, USAGE, CREATE, ALL]
                clients:
                  description: How the server secures and limits its SQL clients. A change restarts the server.
                  type: object
                  properties:
                    tlsSecretName:
                      description: A Secret with tls.crt and tls.key. Clients must then use TLS. Without it, the server signs a certificate itself.
                      type: string
                      maxLength: 253
                      pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                    maxConnections:
                      description: The most sessions at once, of which 3 are kept for administrators.
                      type: integer
                      format: int32
                      minimum: 10
                      maximum: 5000
                      default: 100
                    maxQueryTime:
                      description: The longest statement, or idle transaction, of a user who is no administrator; 10m by default.
                      type: string
                      pattern: '^[1-9][0-9]{0,2}[smh]$'
                foreignServers:
                  description: Foreign servers, which SQL then cannot change. One that is removed is dropped, or left to SQL if it has tables.
                  type: array
                  maxItems: 100
                  items:
                    type: object
                    required: [name, type]
                    properties:
                      name:
                        description: The server's name, in its exact letter case.
                        type: string
                        minLength: 1
                        maxLength: 63
                      type:
                        description: Its foreign-data wrapper.
                        type: string
                        enum: [Jdbc, Iceberg, Paimon, Files]
                      url:
                        description: The JDBC URL of the database, or of Iceberg's JDBC catalog, without a login.
                        type: string
                        maxLength: 2048
                      secretRef:
                        description: The login for the URL. It is mounted like those in foreignSecrets.
                        type: object
                        required: [name]
                        properties:
                          name:
                            description: A Secret of this namespace, with the keys username and password, and optionally ca.crt.
                            type: string
                            maxLength: 253
                            pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                      path:
                        description: For all types but Jdbc, the folder of its tables in the import volume.
                        type: string
                        minLength: 1
                        maxLength: 4096
                      catalogName:
                        description: Which of the JDBC catalogs in the database is meant, if several have a table.
                        type: string
                        maxLength: 255
                      location:
                        description: What the writers of a JDBC catalog call the folder, if not what Freshet does.
                        type: string
                        maxLength: 4096
                foreignSecrets:
                  description: The Secrets of this namespace that foreign servers made in SQL may name. They are mounted in the server and in refresh pods, so a change restarts the server.
                  type: array
                  maxItems: 100
                  items:
                    type: string
                    maxLength: 253
                    pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                allowedSecrets:
                  description: The Secrets of this namespace that its SyncJobs may use.
                  type: array
                  maxItems: 1000
                  items:
                    type: string
                    maxLength: 253
                    pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                serverless:
                  description: The Jobs that refresh dynamic tables.
                  type: object
                  default: {}
                  properties:
                    enabled:
                      description: Whether refreshes run as Jobs. If not, the server runs them all. Changing it restarts the server.
                      type: boolean
                      default: true
                    maxPods:
                      description: The most refresh Jobs that run at once. A change applies to the next Job.
                      type: integer
                      format: int32
                      minimum: 1
                      maximum: 1000
                      default: 10
                    maxMemory:
                      description: A refresh that runs out of memory is tried again with twice as much, up to this.
                      type: string
                      pattern: '^[1-9][0-9]{0,5}[MGT]i?$'
                      default: 8Gi
                pod:
                  description: Settings of the server's pod, and the defaults of every other. A change restarts the server and the SyncJobs.
                  type: object
                  properties:
                    resources:
                      description: The container's requests and limits.
                      type: object
                      properties:
                        requests:
                          description: What the pod is sure to get. The default is 100m and 256Mi.
                          type: object
                          properties:
                            cpu:
                              description: Cores, such as 2 or 500m.
                              x-kubernetes-int-or-string: true
                              pattern: '^[0-9]{1,6}(\.[0-9]{1,3})?m?$'
                            memory:
                              description: Bytes, such as 512Mi or 4Gi.
                              x-kubernetes-int-or-string: true
                              pattern: '^([1-9][0-9]{7,13}|[0-9]{1,6}(\.[0-9]{1,3})?[MGT]i?)$'
                        limits:
                          description: What the pod may use. A refresh pod's memory is 1Gi unless it is given or requested higher.
                          type: object
                          properties:
                            cpu:
                              description: Cores, such as 2 or 500m.
                              x-kubernetes-int-or-string: true
                              pattern: '^[0-9]{1,6}(\.[0-9]{1,3})?m?$'
                            memory:
                              description: Bytes, such as 512Mi or 4Gi.
                              x-kubernetes-int-or-string: true
                              pattern: '^([1-9][0-9]{7,13}|[0-9]{1,6}(\.[0-9]{1,3})?[MGT]i?)$'
                    nodeSelector:
                      description: Labels that the pod's node must have.
                      type: object
                      additionalProperties:
                        type: string
                    tolerations:
                      description: Taints that the pod accepts.
                      type: array
                      maxItems: 100
                      items:
                        type: object
                        properties:
                          key:
                            description: The taint's key; without it, any.
                            type: string
                          operator:
                            description: Exists accepts any value; Equal, which is the default, only the given one.
                            type: string
                            enum: [Exists, Equal]
                          value:
                            description: The taint's value.
                            type: string
                          effect:
                            description: The taint's effect; without it, any.
                            type: string
                            enum: [NoSchedule, PreferNoSchedule, NoExecute]
                          tolerationSeconds:
                            description: How long the pod stays on a node with a NoExecute taint.
                            type: integer
                            format: int64
                    serviceAccountName:
                      description: The pod's service account, whose API token is not mounted.
                      type: string
                      maxLength: 253
                      pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                allowedServiceAccounts:
                  description: The service accounts that a table or a SyncJob may name, besides the one in pod.
                  type: array
                  maxItems: 100
                  items:
                    type: string
                    maxLength: 253
            status:
              description: What the operator last saw. Only the operator writes it.
              type: object
              default:
                observedGeneration: -1
              properties:
                observedGeneration:
                  description: The generation of the spec that this status describes; -1 until the operator has seen one.
                  type: integer
                  format: int64
                endpoint:
                  description: The host and port that answer PostgreSQL's protocol inside the cluster.
                  type: string
                adminSecret:
                  description: The Secret that holds the username and password of the administrator.
                  type: string
                claimName:
                  description: The claim that holds the tables.
                  type: string
                conditions:
                  description: Ready, Reconciling and Stalled.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, reason, message, lastTransitionTime]
                    properties:
                      type:
                        description: Which condition this is.
                        type: string
                      status:
                        description: Whether it holds.
                        type: string
                        enum: ["True", "False", "Unknown"]
                      reason:
                        description: Why, as one word for programs.
                        type: string
                      message:
                        description: Why, and what to do about it, for people.
                        type: string
                        maxLength: 32768
                      observedGeneration:
                        description: The generation of the spec that it was worked out from.
                        type: integer
                        format: int64
                      lastTransitionTime:
                        description: When its status last changed.
                        type: string
                        format: date-time
