apiVersion: v1
kind: Pod
metadata: {name: train, namespace: vision}
spec:
  nodeName: v100
  containers:
    - {name: proxy, image: proxy}
    - {name: main, image: train, resources: {limits: {nvidia.com/gpu: 2, cpu: 1500m}}}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: finished, namespace: vision}
spec:
  nodeName: v100
  containers: [{name: main, image: train, resources: {limits: {nvidia.com/gpu: 4}}}]
status: {phase: Succeeded}
---
apiVersion: v1
kind: Pod
metadata: {name: queued, namespace: vision}
spec:
  containers: [{name: main, image: train, resources: {limits: {amd.com/gpu: 3}}}]
status:
  conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: Insufficient amd.com/gpu.}]
---
apiVersion: v1
kind: Pod
metadata: {name: theirs, namespace: speech}
spec:
  nodeName: v100
  containers: [{name: main, image: serve, resources: {limits: {nvidia.com/gpu: 1}}}]
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: datasets, namespace: vision}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 60Gi}}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: budget, namespace: vision}
spec: {hard: {requests.storage: 100Gi, requests.nvidia.com/gpu: 3}}
status:
  hard: {requests.storage: 100Gi, requests.nvidia.com/gpu: 3}
  used: {requests.storage: 60Gi, requests.nvidia.com/gpu: 2}
