#!/usr/bin/env bash
# Lets the deletion of an InferenceCluster finish when its workload cluster is gone for good.
# Whatever still runs there is left running.
set -euo pipefail

if [ $# != 2 ]; then
  echo "Usage: $0 CLUSTER NAMESPACE, where NAMESPACE holds the cluster's ServingStack" >&2
  exit 2
fi
cluster=$1 namespace=$2

state=$(kubectl get inferenceclusters.inference.fn.crossplane.io "$cluster" --ignore-not-found \
  -o jsonpath='{.metadata.name} {.metadata.deletionTimestamp}')
if [ "$state" = "$cluster " ]; then
  echo "InferenceCluster $cluster is not being deleted. Delete it first." >&2
  exit 1
fi

columns='NAMESPACE:.metadata.namespace,NAME:.metadata.name,ROOT:.metadata.labels.crossplane\.io/composite'
columns+=',KEY:.metadata.annotations.crossplane\.io/composition-resource-name'
columns+=',ON:.metadata.labels.servingstack\.fn\.crossplane\.io/cluster'

# Without the Delete policy, a provider lets go without calling the cluster. The annotation holds the policies that
# the function would give back.
observe_only='{
  "metadata": {"annotations": {"servingstack.fn.crossplane.io/intended-policies": null}},
  "spec": {"managementPolicies": ["Observe"]}
}'

for kind in objects.kubernetes.m.crossplane.io releases.helm.m.crossplane.io; do
  kubectl get "$kind" --all-namespaces --no-headers -o custom-columns="$columns" |
    while read -r in name root key on; do
      # The stack's own resources, and those that pools, routes and services put on the cluster.
      if [[ $in/$root == "$namespace/$cluster" || $on == "$cluster" || $key == @(pool|headless-service|route)-"$cluster" ]]; then
        kubectl patch "$kind" "$name" -n "$in" --type merge -p "$observe_only" ||
          [ -z "$(kubectl get "$kind" "$name" -n "$in" --ignore-not-found -o name)" ]
      fi
    done
done
