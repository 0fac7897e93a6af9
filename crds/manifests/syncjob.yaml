apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: syncjobs.freshet.dev
  labels:
    app.kubernetes.io/part-of: freshet
  annotations:
    # Deleting a definition deletes every resource of its kind.
    argocd.argoproj.io/sync-options: Prune=false
spec:
  group: freshet.dev
  scope: Namespaced
  names:
    kind: SyncJob
    plural: syncjobs
    singular: syncjob
    shortNames: [sj]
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
        - name: Lag
          type: string
          jsonPath: .status.lag
        - name: Rows
          type: integer
          jsonPath: .status.rowsWritten
        - name: Rejected
          type: integer
          jsonPath: .status.rowsRejected
        - name: Position
          type: string
          priority: 1
          jsonPath: .status.position
        - name: Committed
          type: date
          jsonPath: .status.lastCommitAt
        - name: Message
          type: string
          priority: 1
          jsonPath: .status.conditions[?(@.type=="Ready")].message
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: Keeps tables in step with files, Kafka topics or a database, exactly once.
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
              description: The wanted job. Any change restarts its pod.
              type: object
              required: [source, tables]
              properties:
                warehouse:
                  description: The Warehouse, in this namespace. It may be left out if there is only one, and cannot change once the resource is applied.
                  type: string
                  maxLength: 253
                  pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                source:
                  description: Where the records come from. Exactly one of its fields is given.
                  type: object
                  properties:
                    files:
                      description: A folder of files.
                      type: object
                      required: [path]
                      properties:
                        path:
                          description: The folder or file, inside the Warehouse's import volume; under freshet up, relative to this file.
                          type: string
                          minLength: 1
                          maxLength: 1024
                        format:
                          description: How the files are written. A Csv file has a header row, and the JSON formats have one record on each line.
                          type: string
                          enum: [Csv, Json, DebeziumJson, CanalJson, Parquet]
                          default: Csv
                        timeZone:
                          description: The zone of the source's times that name none, such as Asia/Shanghai. By default it is the Warehouse's.
                          type: string
                          maxLength: 64
                    kafka:
                      description: Topics of a Kafka cluster.
                      type: object
                      required: [bootstrapServers]
                      properties:
                        bootstrapServers:
                          description: Some of its brokers, as host:port, with commas between them.
                          type: string
                          minLength: 1
                          maxLength: 4096
                        format:
                          description: How the messages are written.
                          type: string
                          enum: [Json, Csv, DebeziumJson, CanalJson]
                          default: Json
                        startFrom:
                          description: Where a new target starts. It is Earliest, Latest, or a time such as 2021-06-01T00:00:00Z.
                          type: string
                          maxLength: 64
                          default: Earliest
                        secretRef:
                          description: A Secret with any of the keys username, password and mechanism for SASL, and ca.crt, tls.crt and tls.key for TLS.
                          type: object
                          required: [name]
                          properties:
                            name:
                              description: Its name, which the Warehouse must list in allowedSecrets.
                              type: string
                              maxLength: 253
                              pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                        tls:
                          description: Whether to use TLS. By default it is Verify if there is a Secret, unless that has no certificate and the brokers are on loopback.
                          type: string
                          enum: [Verify, Disable]
                        timeZone:
                          description: The zone of the source's times that name none, such as Asia/Shanghai. By default it is the Warehouse's.
                          type: string
                          maxLength: 64
                    postgres:
                      description: A PostgreSQL database, read as a snapshot and then from its log.
                      type: object
                      required: [host, database, secretRef]
                      properties:
                        host:
                          description: The server's name or address.
                          type: string
                          minLength: 1
                          maxLength: 253
                        port:
                          description: The server's port.
                          type: integer
                          minimum: 1
                          maximum: 65535
                          default: 5432
                        database:
                          description: The database.
                          type: string
                          minLength: 1
                          maxLength: 64
                        secretRef:
                          description: A Secret with the keys username and password, and ca.crt for a private authority.
                          type: object
                          required: [name]
                          properties:
                            name:
                              description: Its name, which the Warehouse must list in allowedSecrets.
                              type: string
                              maxLength: 253
                              pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                        tls:
                          description: Verify encrypts and checks the server's certificate; Require only encrypts. By default it is Verify, unless the host is a loopback address.
                          type: string
                          enum: [Verify, Require, Disable]
                        timeZone:
                          description: The zone of the source's times that name none, such as Asia/Shanghai. By default it is the Warehouse's.
                          type: string
                          maxLength: 64
                    mysql:
                      description: A MySQL or MariaDB database, read as a snapshot and then from its log.
                      type: object
                      required: [host, database, secretRef]
                      properties:
                        host:
                          description: The server's name or address.
                          type: string
                          minLength: 1
                          maxLength: 253
                        port:
                          description: The server's port.
                          type: integer
                          minimum: 1
                          maximum: 65535
                          default: 3306
                        database:
                          description: The database.
                          type: string
                          minLength: 1
                          maxLength: 64
                        secretRef:
                          description: A Secret with the keys username and password, and ca.crt for a private authority.
                          type: object
                          required: [name]
                          properties:
                            name:
                              description: Its name, which the Warehouse must list in allowedSecrets.
                              type: string
                              maxLength: 253
                              pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                        tls:
                          description: Verify encrypts and checks the server's certificate; Require only encrypts. By default it is Verify, unless the host is a loopback address.
                          type: string
                          enum: [Verify, Require, Disable]
                        timeZone:
                          description: The zone of the source's times that name none, such as Asia/Shanghai. By default it is the Warehouse's.
                          type: string
                          maxLength: 64
                onBadRecord:
                  description: What becomes of a record that cannot be written. By default it stalls the job.
                  type: object
                  properties:
                    deadLetterTable:
                      description: A table that takes such records, with their places and errors. It is created if it is missing.
                      type: string
                      minLength: 1
                      maxLength: 253
                jobType:
                  description: Replay repeats the source's inserts, updates and deletes. Insert adds a row for every event.
                  type: string
                  enum: [Replay, Insert]
                  default: Replay
                conflictPolicy:
                  description: Whether a record whose key exists already overwrites that row, or is ignored.
                  type: string
                  enum: [Overwrite, Ignore]
                  default: Overwrite
                tables:
                  description: The tables to write.
                  type: array
                  minItems: 1
                  maxItems: 100
                  items:
                    type: object
                    required: [target]
                    properties:
                      target:
                        description: The table's name in SQL.
                        type: string
                        minLength: 1
                        maxLength: 253
                      source:
                        description: The topic, or the database's table, such as public.orders. By default it has the target's name.
                        type: string
                        minLength: 1
                        maxLength: 253
                      sourceTable:
                        description: For a topic or files with the changes of several tables, the one to take.
                        type: string
                        minLength: 1
                        maxLength: 253
                      columns:
                        description: The columns to write, and to create the table with. Without them, the table has the source's, and gains its new ones.
                        type: array
                        maxItems: 1600
                        items:
                          type: object
                          required: [name, type]
                          properties:
                            name:
                              description: The column's name.
                              type: string
                              minLength: 1
                              maxLength: 253
                            type:
                              description: A SQL type, such as bigint or numeric(12,2).
                              type: string
                              minLength: 1
                              maxLength: 64
                      primaryKey:
                        description: The columns that identify a row. By default they are the source's key, if it is known.
                        type: array
                        maxItems: 32
                        items:
                          type: string
                          minLength: 1
                          maxLength: 253
                      filter:
                        description: A SQL condition on the fields and the mapped columns. Only the rows that meet it are kept.
                        type: string
                        minLength: 1
                        maxLength: 16384
                      fieldMapping:
                        description: What fills some of the columns. The others take the field of their name.
                        type: array
                        maxItems: 1600
                        items:
                          type: object
                          required: [target]
                          properties:
                            source:
                              description: A field.
                              type: string
                              minLength: 1
                              maxLength: 253
                            expression:
                              description: A SQL expression over the fields, in place of one field.
                              type: string
                              minLength: 1
                              maxLength: 16384
                            target:
                              description: The column.
                              type: string
                              minLength: 1
                              maxLength: 253
                      timePartition:
                        description: Fills the partition column from a time in each record.
                        type: object
                        required: [column, sourceField]
                        properties:
                          column:
                            description: The partition column.
                            type: string
                            minLength: 1
                            maxLength: 253
                          sourceField:
                            description: A date, a timestamp, or text from yyyymmdd to yyyymmddhhmmss.
                            type: string
                            minLength: 1
                            maxLength: 253
                          pattern:
                            description: 'Text with any of {yyyy}, {mm}, {dd}, {hh}, {mi} and {ss}. By default it is {yyyy}{mm}{dd}.'
                            type: string
                            minLength: 1
                            maxLength: 253
                pod:
                  description: Settings of the job's pod. Each field replaces the Warehouse's; a service account must be among its allowedServiceAccounts.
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
                warehouse:
                  description: The Warehouse that it was applied to.
                  type: string
                filesLoaded:
                  description: The files loaded so far.
                  type: integer
                  format: int64
                rowsWritten:
                  description: The rows written so far.
                  type: integer
                  format: int64
                rowsRejected:
                  description: The records that went to the dead-letter table.
                  type: integer
                  format: int64
                position:
                  description: How far the source has been read.
                  type: string
                lag:
                  description: How far the tables were behind the source when this was written; 0s if they had caught up.
                  type: string
                behindSince:
                  description: Since when the tables lack something that the source has, if they do.
                  type: string
                  format: date-time
                leftAtSource:
                  description: What would stay at the source if the job were deleted, and how to remove it.
                  type: string
                lastCommitAt:
                  description: When it last committed rows.
                  type: string
                  format: date-time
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
