# Generated from src/function/reasons.ts by `npm run generate`. To use it:
#   kubectl -n argocd patch configmap argocd-cm --patch-file argocd-health.yaml
data:
  resource.customizations.health.inference.fn.crossplane.io_InferenceCluster: &health |
    -- Waiting does not mend these.
    local broken = {
      InvalidInput = true,
      SyncFailed = true,
      AddressHeld = true,
      NotAccepted = true,
      FieldNotInXRD = true,
      Conflict = true,
      ComponentFailed = true,
      NamespaceNotAllowed = true,
      DuplicateModel = true,
      PolicyRefused = true,
      TooManyKeys = true,
      SecretLost = true,
      CanaryRefused = true,
      ReconcileError = true,
    }
    -- The most telling first. Ready and Synced say little about why.
    local order = {
      "Schedulable",
      "GatewayReady",
      "ComponentsReady",
      "BackendReady",
      "ProxyReady",
      "PoolsReady",
      "ReplicasScheduled",
      "FrontDoorsReady",
      "Serving",
      "RoutesReady",
      "KeysApplied",
      "CanaryApplied",
      "KeyReady",
      "DeletionPolicyApplied",
      "ClustersListed",
      "Synced",
      "Ready",
    }

    local conditions = {}
    for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
      conditions[condition.type] = condition
    end
    local synced = conditions.Synced
    if not synced or (synced.observedGeneration or obj.metadata.generation) ~= obj.metadata.generation then
      return { status = "Progressing", message = "Crossplane has not seen this spec yet." }
    end

    local waiting
    for _, name in ipairs(order) do
      local condition = conditions[name]
      if condition and condition.status ~= "True" then
        local message = condition.reason .. ": " .. (condition.message or "")
        if broken[condition.reason] then
          return { status = "Degraded", message = message }
        end
        waiting = waiting or message
      end
    end
    -- A cordoned cluster is Ready, and so is a route with no servers unless it requires Serving. Neither must hold up a sync.
    local ready = conditions.Ready and conditions.Ready.status == "True"
    return { status = ready and "Healthy" or "Progressing", message = waiting or "" }
  resource.customizations.health.inference.fn.crossplane.io_ServingStack: *health
  resource.customizations.health.inference.fn.crossplane.io_ServingPool: *health
  resource.customizations.health.inference.fn.crossplane.io_ModelRoute: *health
  resource.customizations.health.inference.fn.crossplane.io_ApiKey: *health
  resource.customizations.health.inference.fn.crossplane.io_ModelService: *health
  resource.customizations.health.inference.fn.crossplane.io_ClusterSet: *health
