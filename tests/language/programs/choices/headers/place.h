#define PLACE "in the -I folder"
