import { type LabelSelector, labelSelector } from '../../api/fields.ts';
import { FLEET_DEFAULTS } from '../../api/fleet-spec.ts';
import { type PoolCluster, STATES } from '../../api/statuses.ts';
import { asList, asNumber, asObject, asObjects, asText, type JsonObject } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

export class ServingPoolView extends ResourceView {
  /** Undefined if it has none that is valid, or if its XRD keeps it elsewhere. */
  get clusterSelector(): LabelSelector | undefined {
    return labelSelector.safeParse(this.document.get('spec', 'clusterSelector')).data;
  }

  get pollSeconds(): number {
    return this.number('spec', 'pollSeconds') ?? FLEET_DEFAULTS.pollSeconds;
  }

  /** The entries of its status, by the cluster's name. */
  get clusters(): Map<string, PoolCluster> {
    const entries = asObjects(this.document.get('status', 'clusters')).map(readEntry);
    return new Map(entries.map((entry) => [entry.name, entry]));
  }

  get routeCount(): number {
    return asList(this.document.get('status', 'models')).length + (this.number('status', 'moreModels') ?? 0);
  }

  /** Whether `clusters` is the whole list, and for the present spec. */
  get listsAllClusters(): boolean {
    const described = this.observedGeneration;
    return (
      described !== undefined &&
      described === (this.generation ?? described) &&
      !this.number('status', 'moreClusters')
    );
  }

  /** The part of its status that comes from its routes. */
  get routesStatus(): JsonObject {
    const fields = ['parents', 'moreParents', 'models', 'moreModels'];
    return Object.fromEntries(fields.map((field) => [field, this.document.get('status', field)]));
  }
}

function readEntry(entry: JsonObject): PoolCluster {
  const service = asObject(entry.service);
  const serviceName = asText(service.name);
  const ports = asList(service.ports).flatMap((port) => asNumber(port) ?? []);
  return {
    name: asText(entry.name) ?? '',
    ready: entry.ready === true,
    state: STATES.filter((state) => state !== 'Draining').find((state) => state === entry.state),
    since: asText(entry.since),
    message: asText(entry.message),
    service: serviceName !== undefined && ports.length > 0 ? { name: serviceName, ports } : undefined,
    healthPort: asNumber(entry.healthPort),
  };
}
