apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: logicaltables.freshet.dev
  labels:
    app.kubernetes.io/part-of: freshet
  annotations:
    # Deleting a definition deletes every resource of its kind.
    argocd.argoproj.io/sync-options: Prune=false
spec:
  group: freshet.dev
  scope: Namespaced
  names:
    kind: LogicalTable
    plural: logicaltables
    singular: logicaltable
    shortNames: [lt]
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
        - name: Type
          type: string
          jsonPath: .spec.type
        - name: Date
          type: string
          jsonPath: .status.lastDate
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
          description: A fact or dimension table that is computed daily, with a partition for each business date.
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
                  description: One SELECT, in which ${bizdate} is the business date. Changing it reruns the latest date with its window, and marks a Fact's earlier dates stale.
                  type: string
                  minLength: 1
                  maxLength: 262144
                type:
                  description: A Fact's partition has the rows of its date, and a Dimension's is that day's snapshot.
                  type: string
                  enum: [Fact, Dimension]
                  default: Fact
                primaryKey:
                  description: The columns that are unique within a date. A duplicate fails the run. Adding or changing it writes all rows again.
                  type: array
                  maxItems: 32
                  items:
                    type: string
                    minLength: 1
                eventTime:
                  description: The column whose date, in the schedule's time zone, is a Fact row's business date. Changing it counts as a new query.
                  type: string
                  minLength: 1
                schedule:
                  description: When each date is processed.
                  type: object
                  default: {}
                  properties:
                    cron:
                      description: The one time of every day at which the day before is processed.
                      type: string
                      maxLength: 64
                      default: 0 2 * * *
                    timeZone:
                      description: The zone of that time and of business dates; the warehouse's by default. Changing it counts as a new query.
                      type: string
                      maxLength: 64
                    startDate:
                      description: The first business date; by default the latest that is due when the table is made. Moving it back computes nothing, which a backfill does.
                      type: string
                      pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}$'
                    retries:
                      description: How often a failed run is tried again before it waits for the next day.
                      type: integer
                      minimum: 0
                      maximum: 100
                      default: 3
                    retryDelay:
                      description: The wait before each retry; 1m by default.
                      type: string
                      maxLength: 64
                    timeout:
                      description: How long a run may take before it fails, such as 2h.
                      type: string
                      maxLength: 64
                dataDelay:
                  description: Has each run take in late rows. It needs a Fact with an eventTime and a primaryKey, and is off without.
                  type: object
                  required: [maxDelayDays]
                  properties:
                    maxDelayDays:
                      description: How many earlier dates each run also redoes. A change applies to the next run.
                      type: integer
                      minimum: 1
                      maximum: 15
                backfill:
                  description: Dates of a Fact to compute again, once for each new range. Removing it cancels the rest.
                  type: object
                  required: [from, to]
                  properties:
                    from:
                      description: The first date.
                      type: string
                      pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}$'
                    to:
                      description: The last date.
                      type: string
                      pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}$'
                materialization:
                  description: Groups of columns, each stored as a physical table and joined by the primaryKey. It cannot change, or be combined with dataDelay.
                  type: array
                  maxItems: 32
                  items:
                    type: object
                    required: [name, columns]
                    properties:
                      name:
                        description: What follows the table's name and __ in the physical table's.
                        type: string
                        pattern: '^[a-z0-9_]{1,40}$'
                      columns:
                        description: Columns of the query.
                        type: array
                        minItems: 1
                        maxItems: 1600
                        items:
                          type: string
                compute:
                  description: Where refreshes run. Serverless means a Job, or the warehouse server if no pod can be had. Local means the server.
                  type: string
                  enum: [Serverless, Local]
                  default: Serverless
                suspend:
                  description: Stops its runs. The missed dates are caught up afterwards.
                  type: boolean
                  default: false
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
                lastDate:
                  description: The latest business date that has been processed.
                  type: string
                nextRunAt:
                  description: When the next date falls or fell due.
                  type: string
                  format: date-time
                lateRows:
                  description: The source rows, so far, that were written too late for the window of their date.
                  type: integer
                  format: int64
                staleDates:
                  description: The latest 31 dates whose input has changed since they were computed.
                  type: array
                  items:
                    type: string
                staleDateCount:
                  description: How many such dates there are.
                  type: integer
                  format: int64
                backfill:
                  description: The range and the progress of the latest backfill.
                  type: string
                conditions:
                  description: Ready, Reconciling, Stalled and Fresh; and DataDelay, if the spec asks for it.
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
