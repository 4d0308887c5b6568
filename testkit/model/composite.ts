// Crossplane's reconciler of an XR.
import { Ready } from '@crossplane-org/function-sdk-typescript';
import { applyComposed, dropComposed, observeComposed, withResourceRefs } from './composed.ts';
import { lookUp } from './lookups.ts';
import { COMPOSITE_LABEL, condition, isDeleting, isPaused, withConditions } from './objects.ts';
import { type Pass, runPipeline, type Step } from './pipeline.ts';
import { clone, isMap } from './values.ts';
import type { World } from './world.ts';

const FINALIZER = 'composite.apiextensions.crossplane.io';
const RESERVED = ['Ready', 'Synced', 'Healthy', 'UpToDate', 'Responsive'];

const UNDETERMINED = {
  status: 'Unknown',
  reason: 'FatalError',
  message: 'The pass failed before it came to this condition.',
};

/** Does all of a reconcile but its last write, which is `writeConditions`. */
export async function compose(world: World, xr: any, steps: Step[]): Promise<void> {
  const { store } = world;
  const notes = store.notesOf(xr);
  const own = (...args: Parameters<typeof condition>) => ({
    ...condition(...args),
    observedGeneration: xr.metadata.generation,
  });
  if (isPaused(xr)) {
    notes.unwritten = [own('Synced', false, 'ReconcilePaused')];
    return;
  }
  // No function runs for a deletion. The garbage collector takes the composed resources.
  if (isDeleting(xr)) return store.removeFinalizer(xr, FINALIZER);
  store.addFinalizer(xr, FINALIZER);
  if (!xr.metadata.labels?.[COMPOSITE_LABEL])
    store.patchMetadata(xr, { labels: { [COMPOSITE_LABEL]: xr.metadata.name } });
  // The revision is in the XR's spec. A restore changes it too, as Velero's labels give each Composition a new one.
  if (!notes.hasRevision) store.patchMetadata(xr, { generation: xr.metadata.generation + 1 });
  notes.hasRevision = true;

  const observed = observeComposed(store, xr);
  const pass = (notes.pass = await run(world, xr, steps, observed));
  const custom = pass.conditions.filter(({ type }) => !RESERVED.includes(type));
  const error = pass.fatal ?? dropComposed(world, xr, observed, pass.desired.resources);
  if (error) {
    // Only a Fatal result brings the function's conditions along.
    const returned = pass.fatal ? custom : [];
    const others = (xr.status?.conditions ?? [])
      .filter(({ type }: any) => !RESERVED.includes(type) && !returned.some((each) => each.type === type))
      .map(({ type }: any) => ({ type, ...UNDETERMINED }));
    notes.unwritten = [...returned, ...others, own('Synced', false, 'ReconcileError', error)];
    return;
  }

  const unsynced = applyComposed(world, xr, observed, pass.desired.resources);
  notes.asked = pass.asked;
  const fields = clone(pass.desired.composite?.resource?.status ?? {});
  // The API server refuses the whole status, and Crossplane's write of the error fails too.
  if (!declares(world.schemas[xr.kind]?.properties?.status, fields)) return;
  store.write(xr, { status: { ...fields, conditions: xr.status?.conditions } });
  const ready = isReady(pass);
  notes.unwritten = [
    ...custom,
    unsynced.length > 0
      ? own('Synced', false, 'ReconcileError', `Unsynced resources: ${unsynced.join(', ')}`)
      : own('Synced', true, 'ReconcileSuccess'),
    own('Ready', ready, ready ? 'Available' : 'Creating'),
  ];
}

/** An XR's conditions are stored one write after its status fields. */
export function writeConditions({ store }: World, xr: any): void {
  const notes = store.notesOf(xr);
  const { unwritten } = notes;
  notes.unwritten = undefined;
  if (!unwritten) return;
  const conditions = withConditions(xr.status?.conditions, unwritten, store.now);
  store.write(xr, { status: { ...xr.status, conditions } });
}

function run(world: World, xr: any, steps: Step[], observed: Record<string, any>): Promise<Pass> {
  const { store } = world;
  const resources: Record<string, object> = {};
  for (const key in observed) resources[key] = { resource: { ...observed[key] } };
  return runPipeline(
    steps,
    { composite: { resource: withResourceRefs(store, xr) }, resources },
    (request) => callWithSchemas(world, request),
    (selector) => world.answer(lookUp(store, selector), selector),
    store.notesOf(xr).asked,
  );
}

/** Crossplane keeps no schema from one pass to the next, so each that a step asks for costs a second call. */
async function callWithSchemas({ transport, store, schemas }: World, request: any) {
  const response = await transport(request, store.now);
  const answers = Object.entries(response.requirements?.schemas ?? {}).flatMap(([name, { kind }]) =>
    schemas[kind] ? [[name, { openapiV3: schemas[kind] }]] : [],
  );
  if (answers.length === 0) return response;
  return transport({ ...request, requiredSchemas: Object.fromEntries(answers) }, store.now);
}

function declares(schema: any, value: any): boolean {
  if (Array.isArray(value)) return value.every((item) => declares(schema?.items, item));
  if (!schema || !isMap(value)) return true;
  return Object.entries(value).every(([field, inner]) => {
    const ofField = schema.properties?.[field] ?? schema.additionalProperties;
    return ofField ? declares(ofField, inner) : schema['x-kubernetes-preserve-unknown-fields'];
  });
}

function isReady({ desired }: Pass): boolean {
  const verdict = desired.composite?.ready;
  if (verdict === Ready.READY_TRUE || verdict === Ready.READY_FALSE) return verdict === Ready.READY_TRUE;
  return Object.values<any>(desired.resources).every(({ ready }) => ready === Ready.READY_TRUE);
}
