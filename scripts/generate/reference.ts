import { INPUT_API_VERSION, XR_API_VERSION } from '../../src/function/names.ts';
import { type OpenApi, toOpenApi } from '../../src/api/openapi.ts';
import { CONDITION_TYPES, REASONS } from '../../src/function/reasons.ts';
import { STEPS } from '../../src/steps/registry.ts';
import { XR_KINDS } from './xrds.ts';

const HEADER = ['apiVersion', 'kind', 'metadata'];

function typeOf(schema: OpenApi): string {
  if (schema.enum)
    return schema.enum
      .filter((value) => value !== '')
      .map((value) => `\`${value}\``)
      .join(', ');
  if (schema.items) return schema.items.properties ? 'list' : `list of ${typeOf(schema.items)}`;
  if (schema.type === 'object') return schema.properties ? 'object' : 'map';
  return schema.type ?? 'any';
}

/** One row a field. `described` has the parts that an earlier table has already spelt out. */
function rows(schema: OpenApi, path: string, described: Map<string, string>, title: string): string[] {
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    if (path === '' && HEADER.includes(name)) return [];
    const at = path + name;
    const inner = field.items ?? field.additionalProperties ?? field;
    const fingerprint = JSON.stringify(inner.properties ?? {});
    const twin = fingerprint.length > 500 ? described.get(fingerprint) : undefined;
    if (!twin) described.set(fingerprint, `\`${at}\` of ${title}`);

    const notes = [
      schema.required?.includes(name) && 'Required.',
      field.description,
      twin && `Fields: as in ${twin}.`,
    ];
    const row = `| \`${at}\` | ${typeOf(field)} | ${notes.filter(Boolean).join(' ').replaceAll('*', '\\*')} |`;
    const step = field.items ? '[].' : field.additionalProperties ? '.<name>.' : '.';
    return [row, ...(twin ? [] : rows(inner, at + step, described, title))];
  });
}

/** The reasons that pass a test, each as a link to its section. */
function links(test: (facts: (typeof REASONS)[keyof typeof REASONS]) => boolean): string {
  return Object.entries(REASONS)
    .filter(([, facts]) => test(facts))
    .map(([reason]) => `[${reason}](troubleshooting.md#${reason.toLowerCase()})`)
    .join(', ');
}

export function reference(): string {
  const described = new Map<string, string>();
  const section = (title: string, text: string, schema: OpenApi): string =>
    [
      `### ${title}`,
      '',
      text,
      '',
      '| Field | Type | Meaning |',
      '| --- | --- | --- |',
      ...rows(schema, '', described, title),
      '',
    ].join('\n');

  // ServingStack first, as the others refer to its fields.
  const kinds = XR_KINDS.toSorted(
    (a, b) => Number(b.kind === 'ServingStack') - Number(a.kind === 'ServingStack'),
  );
  const xrs = kinds.map(({ kind, scope, description, spec, status }) =>
    section(kind, `${description} ${scope === 'Cluster' ? 'Cluster scoped' : 'Namespaced'}.`, {
      properties: { spec: toOpenApi(spec), status: toOpenApi(status) },
    }),
  );
  const inputs = [...STEPS].map(([kind, { input }]) =>
    section(kind, toOpenApi(input).description ?? '', toOpenApi(input)),
  );
  const conditions = CONDITION_TYPES.map(
    (type) => `| \`${type}\` | ${links(({ on }) => on.includes(type))} |`,
  );

  return `# Reference

<!-- Generated from src/api by \`npm run generate\`. -->

## Composite resources

\`apiVersion: ${XR_API_VERSION}\`. The XR wins over the Composition's \`defaults\`, and those over what is built in.
Maps merge and lists replace. A field that a step does not know is ignored.

${xrs.join('\n')}
## Inputs

\`apiVersion: ${INPUT_API_VERSION}\`. The \`kind\` picks the step, which works on an XR of any kind.
An unknown field is an error. A field path reads like \`spec.region\` or \`metadata.labels[example.com/tier]\`.

${inputs.join('\n')}
## Conditions

A condition is True under these reasons, and False under every other: ${links(({ health }) => health === 'good')}.

| Type | Reasons |
| --- | --- |
${conditions.join('\n')}
`;
}
