apiVersion: v1
kind: Node
metadata:
  name: v100
  labels:
    kubernetes.io/arch: amd64
    feature.node.kubernetes.io/pci-0302_10de.present: "true"
    nvidia.com/gpu.product: Tesla-V100-SXM2-32GB
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
status:
  capacity: {cpu: 32, memory: 256Gi, nvidia.com/gpu: 4}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: shared
  labels: {nvidia.com/gpu.product: Tesla-T4-SHARED, nvidia.com/gpu.replicas: "4"}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
status:
  capacity: {nvidia.com/gpu: 8}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: cordoned
  labels: {nvidia.com/gpu.product: Tesla-V100-SXM2-32GB}
spec: {unschedulable: true}
status:
  capacity: {nvidia.com/gpu: 4}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: amd
  labels: {feature.node.kubernetes.io/amd-gpu: "true", amd.com/gpu.product-name: AMD_Instinct_MI210}
spec: {taints: [{key: pool, value: "no", effect: NoSchedule}]}
status:
  capacity: {cpu: 64, memory: 512Gi, amd.com/gpu: 2}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: gaudi
  labels: {feature.node.kubernetes.io/pci-1da3.present: "true"}
status:
  capacity: {habana.ai/gaudi: 8}
  allocatable: {habana.ai/gaudi: 7}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata: {name: silent}
status:
  capacity: {habana.ai/gaudi: 8}
  conditions: [{type: Ready, status: Unknown, message: Kubelet stopped posting node status.}]
