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
        - name: Files
          type: integer
          jsonPath: .status.filesLoaded
        - name: Rows
          type: integer
          jsonPath: .status.rowsWritten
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
          description: Loads files into tables, and keeps loading those that arrive.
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
                  description: Where the records come from.
                  type: object
                  required: [files]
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
                          description: How the files are written. A Csv file has a header row.
                          type: string
                          enum: [Csv]
                          default: Csv
                jobType:
                  description: Replay writes each record by its table's primary key, if the table has one.
                  type: string
                  enum: [Replay]
                  default: Replay
                conflictPolicy:
                  description: Whether a record whose key exists already overwrites that row, or is ignored.
                  type: string
                  enum: [Overwrite, Ignore]
                  default: Overwrite
                tables:
                  description: The tables to load.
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
                      columns:
                        description: The columns to create the table with, if it does not exist.
                        type: array
                        maxItems: 1600
                        items:
                          type: object
                          required: [name, type]
                          properties:
                            name:
                              description: The column's name, as in the files' header.
                              type: string
                              minLength: 1
                              maxLength: 253
                            type:
                              description: A SQL type, such as bigint or numeric(12,2).
                              type: string
                              minLength: 1
                              maxLength: 64
                      primaryKey:
                        description: The columns that identify a row.
                        type: array
                        maxItems: 32
                        items:
                          type: string
                          minLength: 1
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
