# What the simulated OpenShift AI cluster starts with. Its fault: the AMD GPUs have no profile.
---
kind: Node
metadata:
  name: master-0
  labels:
    node-role.kubernetes.io/control-plane: ""
    kubernetes.io/arch: "amd64"
    feature.node.kubernetes.io/system-os_release.ID: "rhcos"
spec: {taints: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]}
status:
  capacity: &capacity {cpu: 16, memory: 64Gi}
  allocatable: *capacity
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: h100-1
  labels:
    node-role.kubernetes.io/worker: ""
    kubernetes.io/arch: "amd64"
    feature.node.kubernetes.io/system-os_release.ID: "rhcos"
    feature.node.kubernetes.io/pci-10de.present: "true"
    nvidia.com/gpu.product: "NVIDIA-H100-80GB-HBM3"
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
status:
  capacity: &capacity {cpu: 96, memory: 1024Gi, nvidia.com/gpu: 4}
  allocatable: *capacity
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: h100-2
  labels:
    node-role.kubernetes.io/worker: ""
    kubernetes.io/arch: "amd64"
    feature.node.kubernetes.io/system-os_release.ID: "rhcos"
    feature.node.kubernetes.io/pci-10de.present: "true"
    nvidia.com/gpu.product: "NVIDIA-H100-80GB-HBM3"
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
status:
  capacity: &capacity {cpu: 96, memory: 1024Gi, nvidia.com/gpu: 4}
  allocatable: *capacity
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: h100-3
  labels:
    node-role.kubernetes.io/worker: ""
    kubernetes.io/arch: "amd64"
    feature.node.kubernetes.io/system-os_release.ID: "rhcos"
    feature.node.kubernetes.io/pci-10de.present: "true"
    nvidia.com/gpu.product: "NVIDIA-H100-80GB-HBM3"
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}], unschedulable: true}
status:
  capacity: &capacity {cpu: 96, memory: 1024Gi, nvidia.com/gpu: 4}
  allocatable: *capacity
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: mig-1
  labels:
    node-role.kubernetes.io/worker: ""
    kubernetes.io/arch: "amd64"
    feature.node.kubernetes.io/system-os_release.ID: "rhcos"
    feature.node.kubernetes.io/pci-10de.present: "true"
    nvidia.com/gpu.product: "NVIDIA-A100-SXM4-80GB"
    nvidia.com/mig.strategy: "mixed"
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
status:
  capacity: &capacity {cpu: 64, memory: 512Gi, nvidia.com/mig-1g.10gb: 7}
  allocatable: *capacity
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: mi300-1
  labels:
    node-role.kubernetes.io/worker: ""
    kubernetes.io/arch: "amd64"
    feature.node.kubernetes.io/system-os_release.ID: "rhcos"
    feature.node.kubernetes.io/pci-1002.present: "true"
    amd.com/gpu.product-name: "AMD_Instinct_MI300X_OAM"
spec: {taints: [{key: amd.com/gpu, effect: NoSchedule}]}
status:
  capacity: &capacity {cpu: 192, memory: 2048Gi, amd.com/gpu: 8}
  allocatable: *capacity
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: gaudi-1
  labels:
    node-role.kubernetes.io/worker: ""
    kubernetes.io/arch: "amd64"
    feature.node.kubernetes.io/system-os_release.ID: "rhcos"
    feature.node.kubernetes.io/pci-1da3.present: "true"
    habana.ai/product.name: "Gaudi2"
status:
  capacity: &capacity {cpu: 160, memory: 1024Gi, habana.ai/gaudi: 8}
  allocatable: *capacity
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: gaudi-2
  labels:
    node-role.kubernetes.io/worker: ""
    kubernetes.io/arch: "amd64"
    feature.node.kubernetes.io/system-os_release.ID: "rhcos"
    feature.node.kubernetes.io/pci-1da3.present: "true"
    habana.ai/product.name: "Gaudi2"
status:
  capacity: &capacity {cpu: 160, memory: 1024Gi, habana.ai/gaudi: 8}
  allocatable: *capacity
  conditions: [{type: Ready, status: Unknown, message: Kubelet stopped posting node status.}]
---
kind: ClusterServiceVersion
metadata: {name: nfd.4.20.0-202607290013, namespace: openshift-nfd}
spec: {version: 4.20.0}
status: {phase: Succeeded}
---
kind: ClusterServiceVersion
metadata: {name: gpu-operator-certified.v25.3.4, namespace: nvidia-gpu-operator}
spec: {version: 25.3.4}
status: {phase: Succeeded}
---
kind: ClusterServiceVersion
metadata: {name: amd-gpu-operator.v1.4.0, namespace: openshift-amd-gpu}
spec: {version: 1.4.0}
status: {phase: Succeeded}
---
kind: ClusterServiceVersion
metadata: {name: habana-ai-operator.v1.20.1-97, namespace: habana-ai-operator}
spec: {version: 1.20.1-97}
status: {phase: Succeeded}
---
kind: ImageStream
metadata:
  name: minimal
  namespace: redhat-ods-applications
  annotations:
    opendatahub.io/notebook-image-name: Minimal Python
spec:
  tags: [{name: "2026.1", from: {kind: DockerImage, name: "images.example.org/minimal:2026.1"}}]
---
kind: ImageStream
metadata:
  name: pytorch
  namespace: redhat-ods-applications
  annotations:
    opendatahub.io/notebook-image-name: PyTorch for CUDA
    opendatahub.io/recommended-accelerators: '["nvidia.com/gpu"]'
spec:
  tags: [{name: "2026.1", from: {kind: DockerImage, name: "images.example.org/pytorch:2026.1"}}]
---
kind: ImageStream
metadata:
  name: rocm-pytorch
  namespace: redhat-ods-applications
  annotations:
    opendatahub.io/notebook-image-name: PyTorch for ROCm
    opendatahub.io/recommended-accelerators: '["amd.com/gpu"]'
spec:
  tags: [{name: "2026.1", from: {kind: DockerImage, name: "images.example.org/rocm-pytorch:2026.1"}}]
---
kind: ImageStream
metadata:
  name: gaudi-pytorch
  namespace: redhat-ods-applications
  annotations:
    opendatahub.io/notebook-image-name: PyTorch for Gaudi
    opendatahub.io/recommended-accelerators: '["habana.ai/gaudi"]'
spec:
  tags: [{name: "1.20.1", from: {kind: DockerImage, name: "images.example.org/gaudi-pytorch:1.20.1"}}]
---
apiVersion: infrastructure.opendatahub.io/v1
kind: HardwareProfile
metadata: {name: nvidia-h100, namespace: redhat-ods-applications, annotations: {opendatahub.io/display-name: NVIDIA H100}}
spec:
  identifiers:
    - {identifier: cpu, minCount: 1, defaultCount: 4, maxCount: 16}
    - {identifier: memory, minCount: 2Gi, defaultCount: 16Gi, maxCount: 128Gi}
    - {identifier: nvidia.com/gpu, minCount: 1, defaultCount: 1, maxCount: 4}
  scheduling: {type: Node, node: {tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]}}
---
apiVersion: infrastructure.opendatahub.io/v1
kind: HardwareProfile
metadata: {name: nvidia-slice, namespace: redhat-ods-applications, annotations: {opendatahub.io/display-name: A slice of an A100}}
spec:
  identifiers:
    - {identifier: cpu, minCount: 1, defaultCount: 4, maxCount: 16}
    - {identifier: memory, minCount: 2Gi, defaultCount: 16Gi, maxCount: 128Gi}
    - {identifier: nvidia.com/mig-1g.10gb, minCount: 1, defaultCount: 1, maxCount: 1}
  scheduling: {type: Node, node: {tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]}}
---
apiVersion: infrastructure.opendatahub.io/v1
kind: HardwareProfile
metadata: {name: gaudi, namespace: redhat-ods-applications, annotations: {opendatahub.io/display-name: Intel Gaudi 2}}
spec:
  identifiers:
    - {identifier: cpu, minCount: 1, defaultCount: 4, maxCount: 16}
    - {identifier: memory, minCount: 2Gi, defaultCount: 16Gi, maxCount: 128Gi}
    - {identifier: habana.ai/gaudi, minCount: 1, defaultCount: 1, maxCount: 8}
---
kind: Project
metadata: {name: vision}
---
kind: Project
metadata: {name: speech}
---
kind: ResourceQuota
metadata: {name: project-quota, namespace: vision}
spec:
  hard: {requests.nvidia.com/gpu: 4, requests.amd.com/gpu: 4, requests.habana.ai/gaudi: 4, requests.cpu: 64,
         requests.memory: 512Gi, requests.storage: 500Gi}
---
kind: PersistentVolumeClaim
metadata: {name: fine-tune-storage, namespace: vision}
spec: {storageClassName: ceph-rbd, resources: {requests: {storage: 50Gi}}}
---
kind: PersistentVolumeClaim
metadata: {name: sketches-storage, namespace: vision}
spec: {storageClassName: ceph-rbd, resources: {requests: {storage: 20Gi}}}
---
kind: PersistentVolumeClaim
metadata: {name: datasets, namespace: vision}
spec: {storageClassName: ceph-rbd, resources: {requests: {storage: 250Gi}}}
---
kind: Notebook
metadata:
  name: fine-tune
  namespace: vision
  annotations: {opendatahub.io/username: ada}
spec:
  template:
    spec:
      containers:
        - {name: fine-tune, image: "images.example.org/pytorch:2026.1", resources: {limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 2}}}
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      volumes: [{name: home, persistentVolumeClaim: {claimName: fine-tune-storage}}]
---
kind: Notebook
metadata:
  name: sketches
  namespace: vision
  annotations: {opendatahub.io/username: ada, kubeflow-resource-stopped: "2026-12-01T17:00:00Z"}
spec:
  template:
    spec:
      containers:
        - {name: sketches, image: "images.example.org/pytorch:2026.1", resources: {limits: {cpu: 4, memory: 16Gi, nvidia.com/mig-1g.10gb: 1}}}
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      volumes: [{name: home, persistentVolumeClaim: {claimName: sketches-storage}}]
---
kind: Pod
metadata: {name: evaluate-7kq2x, namespace: vision}
spec:
  nodeName: gaudi-1
  containers: [{name: main, image: "images.example.org/evaluate:1", resources: {limits: {cpu: 8, memory: 64Gi, habana.ai/gaudi: 2}}}]
---
kind: Pod
metadata: {name: whisper-0, namespace: speech}
spec:
  nodeName: h100-2
  containers: [{name: main, image: "images.example.org/whisper:1", resources: {limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 3}}}]
---
kind: Pod
metadata: {name: serve-6d9f8-b2x4q, namespace: speech}
spec:
  nodeName: mi300-1
  containers: [{name: main, image: "images.example.org/serve:1", resources: {limits: {cpu: 8, memory: 64Gi, amd.com/gpu: 2}}}]
---
kind: Pod
metadata: {name: embed-5c7b9-m8z1w, namespace: speech}
spec:
  nodeName: mig-1
  containers: [{name: main, image: "images.example.org/embed:1", resources: {limits: {cpu: 8, memory: 64Gi, nvidia.com/mig-1g.10gb: 3}}}]
