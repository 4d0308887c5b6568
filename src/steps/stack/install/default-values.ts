// A chart's `defaultValues` are for a new cluster. Any change to a Release's values makes Helm upgrade it, so where they
// would set a field, an installed Release keeps what it has there, even if that is nothing.
import type { ReleaseView } from '../../../resources/views/release.ts';
import { merge } from '../../../util/json-edit.ts';
import { fieldOf, isObject, type Json, type JsonObject } from '../../../util/json.ts';
import type { WantedChart } from '../components/component.ts';

export function withDefaultValues(chart: WantedChart, installed: ReleaseView | undefined): WantedChart {
  const { defaultValues, values } = chart;
  if (!defaultValues) return chart;
  const base = installed ? atFieldsOf(defaultValues, installed.values) : defaultValues;
  return { ...chart, values: merge(base, values) };
}

/** The part of `values` that is at the fields of `shape`. */
function atFieldsOf(shape: JsonObject, values: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(shape).flatMap(([key, inner]): [string, Json][] => {
      const value = fieldOf(values, key);
      if (value === undefined) return [];
      if (!isFilledMap(inner) || !isFilledMap(value)) return [[key, value]];
      const part = atFieldsOf(inner, value);
      return isFilledMap(part) ? [[key, part]] : [];
    }),
  );
}

function isFilledMap(value: Json | undefined): value is JsonObject {
  return isObject(value) && Object.keys(value).length > 0;
}
