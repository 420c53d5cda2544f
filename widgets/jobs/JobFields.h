#pragma once

#include "widgets/forms/FormGrid.h"

#include <QCoreApplication>

namespace cloister {

// The job wizard's fields, with the choices and hints that the cluster gives them.
class JobFields
{
    Q_DECLARE_TR_FUNCTIONS(JobFields)

public:
    // `comparison` goes under the partition.
    JobFields(FormGrid &grid, QWidget *comparison);

    JobForm read() const;
    void write(const JobForm &form);

    void offer(const Choices &choices);
    void describe(const JobForm &form, const Choices &choices);

private:
    static QString partitionText(const PartitionChoice &partition);

    void addMoreOptions();
    void describeAccelerators(const JobForm &form, const PartitionChoice &partition, const Choices &choices);

    FormGrid &m_grid;
};

} // namespace cloister
