# Health checks for Argo CD 2.0, which has one key for all kinds. If argocd-cm has that key already,
# add these entries to it. Otherwise:
#   kubectl -n argocd patch configmap argocd-cm --type merge -p "$(cat deploy/argocd/health-2.0.yaml)"
data:
  resource.customizations: |
    freshet.dev/Warehouse: &freshet
      health.lua: |
        local status = obj.status or {}
        if status.observedGeneration ~= obj.metadata.generation then
          return {status = "Progressing", message = "The operator has not seen this spec yet"}
        end
        local conditions = {}
        for _, condition in ipairs(status.conditions or {}) do
          conditions[condition.type] = condition
        end
        local ready, reconciling, stalled = conditions.Ready, conditions.Reconciling, conditions.Stalled
        if stalled.status == "True" then
          return {status = "Degraded", message = stalled.message}
        end
        if reconciling.status == "True" then
          return {status = "Progressing", message = reconciling.message}
        end
        if reconciling.reason == "Suspended" or reconciling.reason == "UpstreamSuspended" then
          return {status = "Suspended", message = reconciling.reason}
        end
        -- A missed freshness is for alerts: it must not fail a sync of something else.
        return {status = "Healthy", message = (conditions.Fresh or ready).message}
    freshet.dev/SyncJob: *freshet
    freshet.dev/DynamicTable: *freshet
    freshet.dev/LogicalTable: *freshet
