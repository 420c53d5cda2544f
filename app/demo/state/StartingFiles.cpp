#include "base/Resources.h"
#include "base/Text.h"
#include "demo/state/Simulation.h"

namespace cloister::demo {

namespace {

SimFile exampleFile(const QString &folder, const QString &name)
{
    const QString text = builtInText("demo/home/"_L1 + name);
    return {.path = folder + u'/' + name, .size = text.toUtf8().size(), .text = text};
}

} // namespace

QList<SimFile> startingFiles()
{
    // The job wizard works in a project's scratch folder, so the training script is there too.
    static const QList<SimFile> files{{demoHome + "/.cache/pip/http-v2/torch.body"_L1, 4300 * MiB, 2100},
                                      {demoHome + "/.cache/huggingface/hub/bert-large.safetensors"_L1, 5200 * MiB, 40},
                                      {demoHome + "/.conda/pkgs/cudatoolkit.conda"_L1, 3900 * MiB, 51'000},
                                      {demoHome + "/.apptainer/cache/blob"_L1, 2400 * MiB, 30},
                                      {demoHome + "/thesis/checkpoints/epoch-90.pt"_L1, 1500 * MiB},
                                      {demoHome + "/thesis/checkpoints/epoch-45.pt"_L1, 1100 * MiB},
                                      {demoHome + "/thesis/figures.tar"_L1, 236 * MiB, 8000},
                                      exampleFile(demoHome, "train.py"),
                                      exampleFile(demoHome, "train.sh"),
                                      exampleFile(demoHome, "environment.yml"),
                                      exampleFile(demoScratch, "train.py"),
                                      exampleFile("/nobackup/projects/bddemo02/ada", "train.py"),
                                      {demoScratch + "/data/train.npz"_L1, 610 * GiB, 400'000},
                                      {demoScratch + "/runs/model.pt"_L1, 202 * GiB},
                                      exampleFile("/projects/bddemo01", "README")};
    return files;
}

} // namespace cloister::demo
