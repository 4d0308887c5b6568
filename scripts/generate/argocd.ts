import { XR_GROUP } from '../../src/function/names.ts';
import { CONDITION_TYPES, REASONS } from '../../src/function/reasons.ts';
import { XR_KINDS } from './xrds.ts';

/** A patch for argocd-cm that gives each kind of XR a health check. */
export function argoCdHealth(): string {
  const ours = Object.entries(REASONS).flatMap(([reason, { health }]) => (health === 'broken' ? reason : []));
  // Drained stays False for good after a drain, and during one Schedulable says all that is needed.
  const types = CONDITION_TYPES.filter((type) => type !== 'Drained');
  const lines = (items: readonly string[]): string => items.map((item) => `      ${item},`).join('\n');
  const [first = '', ...others] = XR_KINDS.map(
    ({ kind }) => `resource.customizations.health.${XR_GROUP}_${kind}`,
  );

  return `# Generated from src/function/reasons.ts by \`npm run generate\`. To use it:
#   kubectl -n argocd patch configmap argocd-cm --patch-file argocd-health.yaml
data:
  ${first}: &health |
    -- Waiting does not mend these.
    local broken = {
${lines([...ours, 'ReconcileError'].map((reason) => `${reason} = true`))}
    }
    -- The most telling first. Ready and Synced say little about why.
    local order = {
${lines([...types, 'Synced', 'Ready'].map((type) => `"${type}"`))}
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
${others.map((key) => `  ${key}: *health`).join('\n')}
`;
}
