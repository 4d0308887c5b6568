import { stringify } from 'yaml';
import { STEPS } from '../../src/steps/registry.ts';
import { argoCdHealth } from './argocd.ts';
import { inputCrd } from './crds.ts';
import { reference } from './reference.ts';
import { XR_KINDS, xrd } from './xrds.ts';

function yaml(value: object): string {
  // Kubernetes reads YAML 1.1, in which a bare `y` or `on` is a boolean.
  const text = stringify(value, { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false });
  return `# Generated from src/api by \`npm run generate\`.\n${text}`;
}

/** The content of each generated file, by its path from the project's root. */
export function generatedFiles(): Map<string, string> {
  const files = new Map([
    ['docs/reference.md', reference()],
    ['examples/operations/argocd-health.yaml', argoCdHealth()],
  ]);
  for (const [kind, { input }] of STEPS)
    files.set(`package/input/${kind.toLowerCase()}.yaml`, yaml(inputCrd(kind, input)));
  for (const each of XR_KINDS)
    files.set(`package/configuration/xrds/${each.kind.toLowerCase()}.yaml`, yaml(xrd(each)));
  return files;
}
