# Lets the deletion of a namespace that holds ServingPools or ModelRoutes finish. docs/install.md applies it, as a
# Crossplane package cannot hold an admission policy. It needs Kubernetes v1.30 or later on the control plane.
#
# provider-kubernetes reaches a workload cluster for an Object only while that Object has a ProviderConfigUsage, and it
# cannot create one in a namespace that is being deleted. So there, each usage must outlast its Object. The garbage
# collector removes it afterwards. The policy refuses nothing in any other namespace.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: serving-stack-namespaces
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [kubernetes.m.crossplane.io]
        apiVersions: ['*']
        resources: [providerconfigusages, objects]
        operations: [DELETE]
        scope: Namespaced
  variables:
    - name: terminating
      expression: has(namespaceObject.metadata.deletionTimestamp)
  validations:
    # The garbage collector names the UID of what it deletes. The namespace controller does not, and it tries again.
    - expression: >-
        !variables.terminating || request.resource.resource != 'providerconfigusages' ||
        !has(oldObject.metadata.ownerReferences) || request.options.?preconditions.?uid.hasValue()
      message: a ProviderConfigUsage stays until its Object has been deleted
      reason: Forbidden
    # The namespace controller deletes the Object a moment later, in the background.
    - expression: >-
        !variables.terminating || request.resource.resource != 'objects' ||
        request.options.?propagationPolicy.orValue('') != 'Foreground'
      message: a foreground deletion would remove this Object's ProviderConfigUsage first; delete it in the background
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: serving-stack-namespaces
spec:
  policyName: serving-stack-namespaces
  validationActions: [Deny]
