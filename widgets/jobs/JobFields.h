#pragma once

#include "widgets/forms/FormGrid.h"
#include "widgets/jobs/AppFields.h"

#include <QCoreApplication>

namespace cloister {

// The job wizard's fields, with the choices and hints that the cluster gives them.
class JobFields
{
    Q_DECLARE_TR_FUNCTIONS(JobFields)

public:
    // `comparison` goes under the partition.
    JobFields(FormGrid &grid, QWidget *comparison, const QList<App> &apps);

    JobForm read() const;
    void write(const JobForm &form);

    void offer(const Choices &choices);
    void describe(const JobForm &form, const Choices &choices);

private:
    static QString freeText(const QList<Accelerator> &accelerators);
    static QString partitionText(const PartitionChoice &partition);

    void addMoreOptions();
    void describeApp(const JobForm &form, const Choices &choices);
    void describeRepeats(const JobForm &form);
    void describeKindsOfNode(const JobForm &form, const PartitionChoice &partition);
    void describeAccelerators(const JobForm &form, const PartitionChoice &partition, const Choices &choices);

    FormGrid &m_grid;
    std::unique_ptr<AppFields> m_appFields;
    // An editor may tidy the text that it is given. A field that still shows that text gives back what was written.
    JobForm::Values m_written;
    JobForm::Values m_shown;
};

} // namespace cloister
