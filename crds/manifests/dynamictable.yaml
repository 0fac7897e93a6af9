apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: dynamictables.freshet.dev
  labels:
    app.kubernetes.io/part-of: freshet
  annotations:
    # Deleting a definition deletes every resource of its kind.
    argocd.argoproj.io/sync-options: Prune=false
spec:
  group: freshet.dev
  scope: Namespaced
  names:
    kind: DynamicTable
    plural: dynamictables
    singular: dynamictable
    shortNames: [dt]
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
        - name: Fresh
          type: string
          jsonPath: .status.conditions[?(@.type=="Fresh")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Fresh")].reason
        - name: Freshness
          type: string
          jsonPath: .spec.freshness
        - name: Rows
          type: integer
          jsonPath: .status.rowCount
        - name: Refreshed
          type: date
          jsonPath: .status.dataTime
        - name: Compute
          type: string
          priority: 1
          jsonPath: .status.compute
        - name: Message
          type: string
          priority: 1
          jsonPath: .status.conditions[?(@.type=="Fresh")].message
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: A table that is kept equal to the result of a query, within a freshness.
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
              description: The wanted table.
              type: object
              required: [query]
              properties:
                warehouse:
                  description: The Warehouse, in this namespace. It may be left out if there is only one, and cannot change once the resource is applied.
                  type: string
                  maxLength: 253
                  pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
                tableName:
                  description: The table's name in SQL, if not the resource's name with _ for -. It may start with a schema and a dot. Changing it renames the table.
                  type: string
                  minLength: 1
                  maxLength: 253
                query:
                  description: One SELECT. Changing it rebuilds the table.
                  type: string
                  minLength: 1
                  maxLength: 262144
                freshness:
                  description: How far the table may lag behind its sources, such as 30s, 1h30m or 5 minutes; or Downstream, to refresh only when a dependant does. A change applies at once.
                  type: string
                  maxLength: 64
                  default: 1m
                refreshMode:
                  description: Incremental applies only the changes, Full computes the result again, and Auto chooses. Changing it may rebuild the table.
                  type: string
                  enum: [Auto, Incremental, Full]
                  default: Auto
                compute:
                  description: Where refreshes run. Serverless means a Job, or the warehouse server if no pod can be had. Local means the server. Spark is not supported.
                  type: string
                  enum: [Serverless, Local, Spark]
                  default: Serverless
                partitioning:
                  description: Gives the table one partition for each value of a column.
                  type: object
                  required: [column]
                  properties:
                    column:
                      description: A column of the query. Changing it rebuilds the table.
                      type: string
                      minLength: 1
                      maxLength: 253
                    activeFor:
                      description: How long after the end of its day a partition is still refreshed, such as 3d. Older ones are frozen. Without it, all are active. A change applies at once.
                      type: string
                      maxLength: 64
                    retainFor:
                      description: How long after the end of its day a partition is kept, such as 400d. Older ones are dropped. Without it, all are kept. A change applies at once.
                      type: string
                      maxLength: 64
                    backfillHours:
                      description: The time of day in which frozen partitions are backfilled, such as 01:00-05:00, in the warehouse's time zone. With it, the first load leaves them to a backfill.
                      type: string
                      maxLength: 64
                suspend:
                  description: Stops refreshes of this table and of its dependants. The last result stays readable.
                  type: boolean
                  default: false
                owner:
                  description: The role that owns the table; admin by default. Refreshes read with its rights.
                  type: string
                  minLength: 1
                  maxLength: 63
                grants:
                  description: All that is granted on the table. With these or an owner, SQL can change neither. A change applies at once.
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
                          enum: [Select, Insert, Update, Delete, All, SELECT, INSERT, UPDATE, DELETE, ALL]
                deletionPolicy:
                  description: What deleting the resource does to the table. Retain keeps it, suspended; Drop drops it; Cascade also drops dependants that were made in SQL.
                  type: string
                  enum: [Retain, Drop, Cascade]
                  default: Retain
                pod:
                  description: Settings of the pods that refresh this table. Each field replaces the Warehouse's; a service account must be among its allowedServiceAccounts. A change applies to the next Job.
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
                tableName:
                  description: The table's name in SQL.
                  type: string
                rowCount:
                  description: The rows in the table.
                  type: integer
                  format: int64
                rowsWaiting:
                  description: The rows that wait for another attempt of a lookup join.
                  type: integer
                  format: int64
                rowsGivenUp:
                  description: The rows whose last attempt of a lookup join found nothing.
                  type: integer
                  format: int64
                dataTime:
                  description: The moment at which the last committed refresh read its sources.
                  type: string
                  format: date-time
                lastDurationMs:
                  description: How long the last refresh took, without the start of its pod.
                  type: integer
                  format: int64
                compute:
                  description: Where its refreshes run at present, Serverless or Local.
                  type: string
                computeReason:
                  description: Why they run on the warehouse server, if they do.
                  type: string
                lastJob:
                  description: The latest Job that was started for this table, or for a dependant.
                  type: string
                lastHandledRefresh:
                  description: The last value of the freshet.dev/refresh annotation for which a refresh has succeeded.
                  type: string
                lastHandledRebuild:
                  description: The last value of the freshet.dev/rebuild annotation for which a rebuild has committed.
                  type: string
                conditions:
                  description: Ready, Reconciling, Stalled and Fresh.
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
