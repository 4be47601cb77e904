#include "algorithms/parallel/speculative_tds/messages.h"

const ply_message_kind ply_stds_priority_kind = {.name = "priority"};
const ply_message_kind ply_stds_forecast_kind = {.name = "forecast"};

void ply_stds_send_priority(const ply_router *router, ply_route_heading head) {
    ply_route_down(router, ply_route_pack_order(router, &ply_stds_priority_kind, head));
}

void ply_stds_send_forecast(const ply_router *router, ply_route_heading head) {
    ply_route_up(router, ply_route_pack_order(router, &ply_stds_forecast_kind, head));
}
