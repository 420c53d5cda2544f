#pragma once

#include "base/Units.h"

namespace cloister {

class Cluster;
class Feed;

// Gives each of the site's feeds its interval, and tells it whether the site is online.
void planIntervals(Cluster &cluster);
// Tells the site's PollBudget what each poll costs the scheduler.
void planRequests(Cluster &cluster);

// Keeps a feed that is not the cluster's own online with it, and within its pace and policy.
// `requests` is how many each fetch makes of the scheduler.
void pollWith(Cluster &cluster, Feed &feed, Seconds shortestInterval, int requests);

} // namespace cloister
