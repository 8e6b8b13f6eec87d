/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
#pragma once /* verify: refuse */
int x;
