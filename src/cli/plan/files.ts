// Sorts the documents of the files into those that are live and those that are to be applied.
import { EXTENSIONS_GROUP, XrdView } from '../../resources/views/composition.ts';
import { sameJson } from '../../util/json.ts';
import { byText } from '../../util/text.ts';
import type { FileManifest } from '../read-file.ts';
import { Stored, titleOf } from './stored.ts';

export interface Given {
  readonly resource: Stored;
  readonly file: string;
  readonly document: number;
}

export interface Files {
  /** What kubectl got from the control plane, by id. */
  readonly live: ReadonlyMap<string, Given>;
  /** What is to be applied, by id. */
  readonly wanted: ReadonlyMap<string, Given>;
  /** The Compositions and XRDs. One that is to be applied wins over a live one, and that over a shipped one. */
  readonly configuration: readonly Given[];
  /** The documents that are not resources, as they lack a type or a name. */
  readonly nameless: readonly Given[];
  /** Pairs of documents that differ, and are of one resource. */
  readonly clashes: readonly (readonly [Given, Given])[];
}

/** How every message about a document starts. */
export function placeOf({ file, document, resource }: Given): string {
  const title = resource.kind && resource.name ? ` (${titleOf(resource)})` : '';
  return `${file}, document ${document}${title}`;
}

export function sortFiles(
  manifests: readonly FileManifest[],
  shipped: readonly FileManifest[],
  namespace: string,
): Files {
  const all = manifests.map(givenOf);
  const named = all.filter(isNamed);
  const live = named.filter(isLive);
  const written = named.filter((each) => !isLive(each));

  const byPrecedence = [...shipped.map(givenOf), ...live, ...written].filter(isConfiguration);
  const configuration = [...new Map(byPrecedence.map((each) => [each.resource.id, each])).values()];
  const xrds = configuration.map(({ resource }) => resource.as(XrdView));
  const wanted = written.map((each) => ({ ...each, resource: inScope(each.resource, xrds, namespace) }));

  return {
    live: byId(live),
    wanted: byId(wanted),
    configuration,
    nameless: all.filter((each) => !isNamed(each)),
    clashes: [...clashesIn(live), ...clashesIn(wanted)],
  };
}

function givenOf({ manifest, file, document }: FileManifest): Given {
  const resource = Stored.of(manifest);
  // Compositions and XRDs have no namespace. kustomize may give them one, and the API server ignores it.
  const isClusterScoped = resource.group === EXTENSIONS_GROUP && resource.namespace !== undefined;
  return {
    resource: isClusterScoped ? resource.withMetadata({ namespace: undefined }) : resource,
    file,
    document,
  };
}

function isNamed({ resource: { apiVersion, kind, name } }: Given): boolean {
  return apiVersion !== undefined && kind !== undefined && name !== undefined;
}

/** Only an API server gives a resource a UID, and only Crossplane a key. */
function isLive({ resource }: Given): boolean {
  return resource.uid !== undefined || resource.key !== undefined;
}

function isConfiguration({ resource }: Given): boolean {
  return resource.group === EXTENSIONS_GROUP;
}

/** In order of id, so that the order of the files changes nothing. */
function byId(all: readonly Given[]): Map<string, Given> {
  const sorted = all.toSorted((a, b) => byText(a.resource.id, b.resource.id));
  return new Map(sorted.map((each) => [each.resource.id, each]));
}

/** As with kubectl, a namespaced kind gets the default namespace, and a cluster-scoped kind has none. */
function inScope(resource: Stored, xrds: readonly XrdView[], namespace: string): Stored {
  const isNamespaced =
    resource.kind === 'ConfigMap' || xrds.find((xrd) => xrd.defines(resource))?.isNamespaced;
  if (isNamespaced === undefined) return resource;
  return resource.withMetadata({ namespace: isNamespaced ? (resource.namespace ?? namespace) : undefined });
}

function clashesIn(all: readonly Given[]): [Given, Given][] {
  const first = new Map<string, Given>();
  return all.flatMap((each): [Given, Given][] => {
    const other = first.get(each.resource.id) ?? each;
    first.set(each.resource.id, other);
    return sameJson(other.resource.json, each.resource.json) ? [] : [[other, each]];
  });
}
