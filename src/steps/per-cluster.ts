// The skeleton of a step that puts Objects on many clusters, as Pool, Route and Service do. It reads the settings, finds the
// clusters, lets go of those that the step no longer wants, writes the status and sets the TTL. The step itself gives only
// its Objects and its state on each cluster, and sums those up.
import type * as z from 'zod';
import type { LabelSelector } from '../api/fields.ts';
import { type ClusterQuery, findClusters, findOwnClusters, type Fleet } from '../fleet/find-clusters.ts';
import { parseKey, type Part } from '../fleet/keys.ts';
import { leave } from '../fleet/leave.ts';
import type { DesiredEntry } from '../fleet/place.ts';
import { checkNames, withoutNewClusters } from '../fleet/reserved-names.ts';
import { type Pace, topLevelStatus, ttlOf } from '../fleet/status.ts';
import { type NamespacedXr, namespacedXrOf } from '../fleet/xr.ts';
import { listSome } from '../function/message.ts';
import type { ResourceType } from '../function/plan.ts';
import type { ConditionType } from '../function/reasons.ts';
import { formatProblem, problemsOf } from '../input/problem.ts';
import { checkKeysAreFree } from '../input/safeguards.ts';
import { readSettings } from '../input/settings.ts';
import { fitToSchema } from '../resources/status-schema.ts';
import type { JsonObject } from '../util/json.ts';
import { failed, ok } from '../util/result.ts';
import { describedGeneration } from './generation.ts';
import type { Step, StepResult } from './step.ts';

export interface PerClusterStep<Input, Spec, C extends ConditionType> {
  readonly input: z.ZodType<Input>;
  readonly spec: z.ZodType<Spec>;
  readonly conditionTypes: Step<C | 'Serving'>['conditionTypes'];
  /** Its Objects that own something on a cluster. They are composed with `place`, and removed in stages. */
  readonly placed: readonly Part[];
  /** Its other Objects, such as observers, which can be dropped at any time. */
  readonly others: readonly Part[];
  /** Set if only some clusters can take it. An edit of its clusterSelector that leaves none of those is ignored. */
  readonly suits?: ClusterQuery['suits'];
  /** Set by a step that stays where it is placed. Its `fleet` may then have only the clusters that it is on. */
  readonly staysPlaced?: boolean;
  /** Set by a step that may know the fleet from a resource of its own, which has this key. It then looks up no cluster. */
  readonly ownList?: { readonly key: string; readonly read: (query: ClusterQuery) => Fleet | undefined };
  compose(request: PerClusterRequest<Input, Spec>): PerClusterResult<NoInfer<C>>;
}

export interface PerClusterRequest<Input, Spec> {
  readonly xr: NamespacedXr;
  readonly input: Input;
  readonly spec: Spec;
  readonly fleet: Fleet;
  /** For a step that stays placed and has to choose. Once this is called, a change to any cluster runs the XR again. */
  readonly wholeFleet: () => Fleet;
}

export interface PerClusterResult<C extends ConditionType> extends Pick<
  StepResult<C | 'Serving'>,
  'ready' | 'verdicts' | 'events' | 'absent'
> {
  /** All that it wants on all of its clusters. The XR leaves a cluster for which there is nothing here. */
  readonly resources: readonly DesiredEntry[];
  /** The skeleton adds observedGeneration, unless that is here. */
  readonly status: JsonObject;
  readonly pace: Pace;
}

export function perClusterStep<
  Input extends { readonly clusters: ResourceType },
  Spec extends { readonly clusterSelector?: LabelSelector | undefined },
  C extends ConditionType,
>(step: PerClusterStep<Input, Spec, C>): Step<C | 'Serving'> {
  return {
    input: step.input,
    conditionTypes: step.conditionTypes,
    ownsKey: (key) => parseKey(key) !== undefined || key === step.ownList?.key,

    run(call) {
      const settings = readSettings(call, step.input, step.spec);
      const named = namespacedXrOf(call, [...step.placed, ...step.others]);
      if (!settings.ok || !named.ok) return failed(problemsOf(settings, named));
      const [{ input, spec }, xr] = [settings.value, named.value];

      const badNames = checkNames(xr);
      if (badNames.length > 0 && xr.objects.length + xr.usages.length === 0) return failed(badNames);
      const query = {
        xr,
        type: input.clusters,
        selector: spec.clusterSelector ?? {},
        placed: step.placed,
        suits: step.suits,
      };
      const permitted = (found: Fleet): Fleet =>
        badNames.length > 0 ? withoutNewClusters(xr, found) : found;
      const wholeFleet = (): Fleet => permitted(step.ownList?.read(query) ?? findClusters(query));
      const fleet = step.staysPlaced ? permitted(findOwnClusters(query)) : wholeFleet();
      const { pace, ...result } = step.compose({ xr, input, spec, fleet, wholeFleet });
      const wanted = new Map(result.resources);
      const problems = checkKeysAreFree(call, wanted.keys());
      if (problems.length > 0) return failed(problems);

      const observedGeneration = describedGeneration(call, { resources: wanted, verdicts: result.verdicts });
      const { status, lacking } = fitToSchema(call, topLevelStatus({ observedGeneration, ...result.status }));
      const { reason, message } = result.verdicts.Serving;
      const sentences = [...badNames.map((each) => `${formatProblem(each)}.`), ...aboutXrd(lacking), message];
      const verdicts = { ...result.verdicts, Serving: { reason, message: sentences.join(' ') } };
      return ok({
        ...result,
        resources: new Map([...wanted, ...leave(xr, fleet, input.clusters, step.placed, wanted)]),
        status,
        verdicts,
        absent: [...fleet.absent.map((name) => `${input.clusters.kind} ${name}`), ...(result.absent ?? [])],
        ttlSeconds: ttlOf(call, status, verdicts, pace),
      });
    },
  };
}

function aboutXrd(all: readonly string[]): string[] {
  // Only a printer column reads this one.
  const lacking = all.filter((path) => path !== 'status.placedOn');
  if (lacking.length === 0) return [];
  return [
    `The XRD lacks ${listSome(lacking, 8, ', ')}. Add them, as drains, failovers and changes of pool wait for what they record.`,
  ];
}
