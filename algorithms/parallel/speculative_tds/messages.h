/* The messages that Speculative TDS has beside those of router.h. Each is only a heading.
 *
 *   priority  down  The child's level of speculation has changed.
 *   forecast  up    The child now expects the other outcome than its parent believes. */
#ifndef PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_MESSAGES_H
#define PLY_ALGORITHMS_PARALLEL_SPECULATIVE_TDS_MESSAGES_H

#include "algorithms/schedulers/table_driven/router.h"

/* What every heading costs more than in TDS, for its level and its forecast. */
enum { PLY_STDS_SPECULATION_BYTES = 2 };

extern const ply_message_kind ply_stds_priority_kind, ply_stds_forecast_kind;

void ply_stds_send_priority(const ply_router *router, ply_route_heading head);
void ply_stds_send_forecast(const ply_router *router, ply_route_heading head);

#endif
