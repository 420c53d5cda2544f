apiVersion: image.openshift.io/v1
kind: ImageStream
metadata:
  name: pytorch
  namespace: redhat-ods-applications
  labels: {opendatahub.io/notebook-image: "true"}
  annotations: {opendatahub.io/recommended-accelerators: '["nvidia.com/gpu"]'}
spec:
  tags:
    - {name: "2025.1", from: {kind: DockerImage, name: "images.example.org/pytorch:2025.1"}}
    - name: "2024.1"
      from: {kind: DockerImage, name: "images.example.org/pytorch:2024.1"}
      annotations: {opendatahub.io/image-tag-outdated: "true"}
---
apiVersion: image.openshift.io/v1
kind: ImageStream
metadata:
  name: custom-gaudi
  namespace: redhat-ods-applications
  labels: {opendatahub.io/notebook-image: "true"}
spec:
  tags: [{name: 1.19.0, from: {kind: DockerImage, name: "images.example.org/gaudi:1.19.0"}}]
---
apiVersion: infrastructure.opendatahub.io/v1
kind: HardwareProfile
metadata: {name: nvidia, namespace: redhat-ods-applications}
spec:
  identifiers: [{displayName: GPU, identifier: nvidia.com/gpu, minCount: 1, defaultCount: 1, maxCount: "4"}]
  scheduling: {type: Node, node: {tolerations: [{key: nvidia.com/gpu, operator: Exists}]}}
---
apiVersion: infrastructure.opendatahub.io/v1
kind: HardwareProfile
metadata: {name: gaudi, namespace: redhat-ods-applications}
spec:
  identifiers: [{displayName: Gaudi, identifier: habana.ai/gaudi, minCount: 1, defaultCount: 1}]
