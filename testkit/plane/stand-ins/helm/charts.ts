// Plays the chart repositories. Envoy Gateway's charts are the real ones. Each of the others is a stand-in.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds } from '../../kube/objects.ts';
import { ENVOY_GATEWAY_IMAGE, toolFor } from '../../programs/envoy-gateway.ts';
import type { Site } from '../../system/site.ts';
import { moduleFile } from '../../system/tools.ts';
import { CERTIFICATE, CERTIFICATE_CRD } from '../cert-manager.ts';
import { STAND_IN_IMAGE } from '../kubelet.ts';

const labels = { 'app.kubernetes.io/instance': '{{ .Release.Name }}' };

/** Gives `wait` something to wait for. With any other value for `image`, its pods never come up. */
const pods = {
  ...kinds.Deployment,
  metadata: {
    name: '{{ .Release.Name }}',
    labels: { ...labels, 'app.kubernetes.io/name': '{{ .Chart.Name }}' },
  },
  spec: {
    selector: { matchLabels: labels },
    template: {
      metadata: { labels, annotations: { version: '{{ .Chart.Version }}' } },
      spec: { containers: [{ name: 'main', image: '{{ .Values.image }}' }] },
    },
  },
};

/** The real chart also holds its CRDs as templates, so an uninstall deletes them. */
const aiGatewayCrd = {
  ...kinds.CustomResourceDefinition,
  metadata: { name: 'aigatewayroutes.aigateway.envoyproxy.io' },
  spec: {
    group: 'aigateway.envoyproxy.io',
    scope: 'Namespaced',
    names: { kind: 'AIGatewayRoute', plural: 'aigatewayroutes' },
    versions: [
      { name: 'v1alpha1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } },
    ],
  },
};

const POOL_READER = 'envoy-ai-gateway-inference-pool-reader';

/** The real AI Gateway chart lets Envoy Gateway read InferencePools. */
const poolReader = [
  {
    ...kinds.ClusterRole,
    metadata: { name: POOL_READER },
    rules: [
      {
        apiGroups: ['inference.networking.k8s.io'],
        resources: ['inferencepools'],
        verbs: ['get', 'list', 'watch'],
      },
    ],
  },
  {
    ...kinds.ClusterRoleBinding,
    metadata: { name: `${POOL_READER}-binding` },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: POOL_READER },
    subjects: [{ kind: 'ServiceAccount', name: 'envoy-gateway', namespace: 'envoy-gateway-system' }],
  },
];

const webhookCertificate = {
  ...CERTIFICATE,
  metadata: { name: 'webhook' },
  spec: {
    secretName: '{{ .Values.controller.mutatingWebhook.tlsCertSecretName }}',
    dnsNames: ['ai-gateway-controller.{{ .Release.Namespace }}.svc'],
  },
};

/** Under this value, the real chart too cannot be installed without cert-manager's CRDs. */
const ifCertManager = `{{ if (((.Values.controller).mutatingWebhook).certManager).enable }}${JSON.stringify(webhookCertificate)}{{ end }}`;

interface StandIn {
  /** What its Chart.yaml writes before the number. */
  prefix: string;
  templates: (object | string)[];
  /** One that an uninstall leaves. */
  crd?: object;
}

/** Each is served at any version. */
const STAND_INS: Record<string, StandIn> = {
  'ai-gateway-crds-helm': { prefix: 'v', templates: [aiGatewayCrd] },
  'ai-gateway-helm': { prefix: 'v', templates: [pods, ...poolReader, ifCertManager] },
  'cert-manager': { prefix: 'v', templates: [pods], crd: CERTIFICATE_CRD },
  'dra-driver-nvidia-gpu': { prefix: '', templates: [pods] },
  'kube-prometheus-stack': { prefix: '', templates: [pods] },
  lws: { prefix: 'v', templates: [pods] },
  'node-feature-discovery': { prefix: '', templates: [pods] },
};

function writeStandIn(dir: string, name: string, number: string): void {
  const chart = STAND_INS[name];
  if (!chart) throw new Error(`failed to pull chart: the plane has no chart named ${name}`);
  mkdirSync(join(dir, 'templates'), { recursive: true });
  writeFileSync(
    join(dir, 'Chart.yaml'),
    JSON.stringify({ apiVersion: 'v2', name, version: chart.prefix + number }),
  );
  writeFileSync(join(dir, 'values.yaml'), JSON.stringify({ image: STAND_IN_IMAGE }));
  for (const [index, template] of chart.templates.entries()) {
    const text = typeof template === 'string' ? template : JSON.stringify(template);
    writeFileSync(join(dir, 'templates', `${index}.yaml`), text);
  }
  if (chart.crd) {
    mkdirSync(join(dir, 'crds'));
    writeFileSync(join(dir, 'crds', 'crd.yaml'), JSON.stringify(chart.crd));
  }
}

/** Fills in what Envoy Gateway's release job does: the chart's version and the controller's image. */
function packageEnvoyGateway(dir: string, name: string, version: string): void {
  const source = moduleFile(toolFor(version), `charts/${name}`);
  if (!existsSync(source)) throw new Error(`failed to pull chart: the plane has no ${name} ${version}`);
  // Go's module cache is read-only, and a copy would be too.
  execFileSync('cp', ['--recursive', '--no-preserve=mode', source, dir]);
  const read = (file: string) => readFileSync(join(dir, file), 'utf8');
  const metadata = read('Chart.yaml').replace(/^(version|appVersion):.*/gm, `$1: ${version}`);
  const values = read('values.tmpl.yaml')
    .replace('${GatewayImage}', `${ENVOY_GATEWAY_IMAGE}:${version}`)
    .replace('${GatewayImagePullPolicy}', 'IfNotPresent');
  writeFileSync(join(dir, 'Chart.yaml'), metadata);
  writeFileSync(join(dir, 'values.yaml'), values);
}

/** Returns the chart's folder. As with Helm, a version is found with or without its `v`. */
export function pullChart(site: Site, name: string, version: string): string {
  const number = /^v?(\d+\.\d+\.\d+)$/.exec(version)?.[1];
  if (!number) throw new Error(`failed to pull chart: the plane has no ${name} ${version}`);
  const dir = join(site.stateDir, `${name}-${number}`);
  if (existsSync(dir)) return dir;
  if (name === 'gateway-helm' || name === 'gateway-crds-helm') packageEnvoyGateway(dir, name, `v${number}`);
  else writeStandIn(dir, name, number);
  return dir;
}
