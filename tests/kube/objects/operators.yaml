apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: nfd.4.20.0-202607290013, namespace: default}
status: {phase: Succeeded}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: gpu-operator-certified.v25.3.0, namespace: default}
status: {phase: Succeeded}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: amd-gpu-operator.v1.3.0, namespace: default}
status: {phase: Failed, message: install strategy failed}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: habana-ai-operator.v1.20.1-97, namespace: default}
spec: {version: 1.20.1-97}
status: {phase: Succeeded}
