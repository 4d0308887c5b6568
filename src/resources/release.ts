// Builds provider-helm's Release.
import { ANNOTATION } from '../function/names.ts';
import type { JsonObject } from '../util/json.ts';
import type { ProviderConfigRef } from './provider-config.ts';

export const RELEASE = { apiVersion: 'helm.m.crossplane.io/v1beta1', kind: 'Release' } as const;

/** Without a limit, provider-helm never retries a release that failed. */
const RETRIES = 10;

export interface Chart {
  readonly name: string;
  readonly repository: string;
  readonly version: string;
  readonly pullSecretRef: { readonly name: string } | undefined;
  readonly releaseName: string;
  readonly namespace: string;
  readonly values: JsonObject;
  readonly wait: boolean;
  readonly waitSeconds: number;
  readonly skipCRDs: boolean | undefined;
}

export function releaseOf(chart: Chart, providerConfigRef: ProviderConfigRef): JsonObject {
  const { name, repository, version, pullSecretRef, releaseName, namespace, values, wait } = chart;
  return {
    apiVersion: RELEASE.apiVersion,
    kind: RELEASE.kind,
    metadata: { annotations: { [ANNOTATION.externalName]: releaseName } },
    spec: {
      providerConfigRef,
      rollbackLimit: RETRIES,
      forProvider: {
        chart: { name, repository, version, pullSecretRef },
        namespace,
        wait,
        waitTimeout: goDuration(chart.waitSeconds),
        skipCRDs: chart.skipCRDs,
        values: Object.keys(values).length > 0 ? values : undefined,
      },
    },
  };
}

/** As Go prints a duration. The provider would rewrite any other spelling, and Crossplane would write it back. */
function goDuration(seconds: number): string {
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${seconds % 60}s`;
}
