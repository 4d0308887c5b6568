// Mistakes in the files that no step would see, as an API server catches them first or kubectl never makes them.
import type * as z from 'zod';
import { dnsName } from '../../api/fields.ts';
import { type OpenApi, toOpenApi } from '../../api/openapi.ts';
import { XR_SPECS } from '../../api/xr-specs.ts';
import { listSome } from '../../function/message.ts';
import { XR_API_VERSION, XR_GROUP } from '../../function/names.ts';
import { formatProblem, problem, suggest } from '../../input/problem.ts';
import { prune } from '../../input/prune.ts';
import { OBJECT } from '../../resources/object.ts';
import { RELEASE } from '../../resources/release.ts';
import { USAGE } from '../../resources/usage.ts';
import { CompositeView } from '../../resources/views/composite.ts';
import { EXTENSIONS_GROUP } from '../../resources/views/composition.ts';
import { asObject, asObjects, isList, type Json } from '../../util/json.ts';
import type { Compositions } from './compositions.ts';
import { type Files, type Given, placeOf } from './files.ts';
import { idOf, type Stored, titleOf } from './stored.ts';

const SPECS = new Map<string | undefined, z.ZodType>(Object.entries(XR_SPECS));

const CROSSPLANES_FIELDS: OpenApi = {
  properties: {
    compositionRef: { properties: { name: {} } },
    compositionSelector: { properties: { matchLabels: {} } },
    compositionRevisionRef: {},
    compositionRevisionSelector: {},
    compositionUpdatePolicy: {},
    resourceRefs: {},
  },
};

/** The API versions of what this function composes, and the documented kubectl command gets. */
const OUR_API_VERSIONS = [XR_API_VERSION, OBJECT.apiVersion, RELEASE.apiVersion, USAGE.apiVersion];

export function checkFiles(files: Files, compositions: Compositions): string[] {
  const at = (given: Given, problems: readonly string[]): string[] =>
    problems.map((each) => `${placeOf(given)}: ${each}`);
  const claimed = [...files.live.values()]
    .map(({ resource }) => resource.as(CompositeView))
    .filter((xr) => xr.claim && compositions.isXr(xr));
  return [
    ...files.nameless.flatMap((each) => at(each, checkNameless(each.resource, compositions))),
    ...files.clashes.flatMap(([first, second]) => at(second, checkClash(first, compositions))),
    ...[...files.wanted.values()].flatMap((each) =>
      at(each, [...checkOurXr(each.resource), ...checkNotClaim(each.resource, claimed, compositions)]),
    ),
    ...[...files.live.values()].flatMap((each) =>
      at(each, [...checkTypes(each.resource), ...checkComplete(each.resource, files, compositions)]),
    ),
    ...compositions.all.flatMap(({ given, compositeType, pipeline }) =>
      at(given, [
        ...(compositeType.kind && compositeType.group
          ? []
          : ['spec.compositeTypeRef: needs an apiVersion and a kind']),
        ...(pipeline.length > 0 ? [] : ['spec.pipeline: must be a list of steps']),
      ]),
    ),
  ];
}

/** A document that is nearly an XR or a Composition must not be passed over, or the plan would be of something else. */
function checkNameless(resource: Stored, compositions: Compositions): string[] {
  const { apiVersion, kind, group, json } = resource;
  // kubectl prints a List's kind after its items, so a file that is cut short has none.
  if (isList(json.items) && json.items.some((item) => asObject(item).apiVersion !== undefined))
    return ['kind: must be List, as the document has items; if the file is cut short, get it again'];
  if (apiVersion === undefined)
    return SPECS.has(kind) || kind === 'Composition' ? ['apiVersion: is required'] : [];
  if (group !== XR_GROUP && group !== EXTENSIONS_GROUP && !compositions.isXr(resource)) return [];
  return [`${kind === undefined ? 'kind' : 'metadata.name'}: is required, as a string`];
}

/** Two overlays may well hold two versions of a Deployment, which does not matter here. */
function checkClash({ resource, file, document }: Given, compositions: Compositions): string[] {
  const { uid, key, kind, group } = resource;
  if (!key && kind !== 'ConfigMap' && group !== EXTENSIONS_GROUP && !compositions.isXr(resource)) return [];
  const fix =
    uid && !key ? 'give one, or remove metadata.uid from the one that is to be applied' : 'give one';
  return [`metadata.name: is also in ${file}, document ${document}, and the two differ; ${fix}`];
}

/** Crossplane copies a claim's spec into an XR, which `plan` does not. To pass over the claim would hide what it changes. */
function checkNotClaim(
  resource: Stored,
  claimed: readonly CompositeView[],
  compositions: Compositions,
): string[] {
  const ofItsKind = claimed.filter(
    ({ claim }) => claim?.group === resource.group && claim.kind === resource.kind,
  );
  const kind = ofItsKind[0]?.kind ?? compositions.typeClaimedBy(resource)?.kind;
  if (kind === undefined) return [];
  const own = ofItsKind.find(
    ({ claim }) =>
      claim?.name === resource.name && (resource.namespace ?? claim?.namespace) === claim?.namespace,
  );
  const xr = own ? titleOf(own) : `an XR of kind ${kind}`;
  return [
    `kind: is that of a claim, which plan cannot follow; in its place, give ${xr} with the claim's spec`,
  ];
}

/** A step passes over the fields that it does not know, as it may run on someone else's XRD. */
function checkOurXr({ group, apiVersion, kind = '', name, spec = {} }: Stored): string[] {
  if (group !== XR_GROUP) return [];
  const schema = SPECS.get(kind);
  if (!schema) return [`kind: is not a kind of ${XR_GROUP}; ${suggest(kind, [...SPECS.keys()].map(String))}`];
  if (apiVersion !== XR_API_VERSION) return [`apiVersion: must be ${XR_API_VERSION}`];
  const badName = dnsName.safeParse(name).error?.issues[0];
  if (badName) return [`metadata.name: ${badName.message}`];
  const properties = { ...toOpenApi(schema).properties, crossplane: CROSSPLANES_FIELDS };
  return prune({ properties }, spec, ['spec']).unknown.map(({ at, name: field, known }) =>
    formatProblem(problem([...at, field], `unknown field; ${suggest(field, known)}`)),
  );
}

/** If these have another type, a tool has rewritten the file, and the values that it changed would show as changes. */
function checkTypes({ metadata, json }: Stored): string[] {
  const fields: [path: string, type: string, values: (Json | undefined)[]][] = [
    ['metadata.generation', 'number', [metadata.generation]],
    [
      'metadata.ownerReferences[].controller',
      'boolean',
      asObjects(metadata.ownerReferences).map(({ controller }) => controller),
    ],
    [
      'status.conditions[].status',
      'string',
      asObjects(asObject(json.status).conditions).map(({ status }) => status),
    ],
  ];
  return fields
    .filter(([, type, values]) => values.some((value) => value !== undefined && typeof value !== type))
    .map(
      ([path, type]) =>
        `${path}: must be a ${type}; quotes have been added or removed, so give the live resources as kubectl prints them`,
    );
}

/**
 * A plan cannot say that something would be deleted if it was not told that it exists. An XR that is not Synced or is
 * being deleted may name resources that do not exist, so nothing can be said of those.
 */
function checkComplete(xr: Stored, { live }: Files, compositions: Compositions): string[] {
  if (!compositions.isXr(xr) || !xr.holds('Synced') || xr.isBeingDeleted) return [];
  const missing = xr
    .as(CompositeView)
    .resourceRefs.filter((each) => OUR_API_VERSIONS.includes(each.apiVersion ?? '') && !live.has(idOf(each)))
    .map((each) => titleOf(each));
  if (missing.length === 0) return [];
  return [
    `spec.crossplane.resourceRefs: no file has ${listSome(missing, 3, ', ')}; get all the live resources again, with the command in plan --help`,
  ];
}
