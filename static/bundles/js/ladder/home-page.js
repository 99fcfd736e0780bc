import{bindRequest as r}from"../shell/page.js";import{goToStart as o}from"../shell/page.js";var t=document.getElementById("start");t&&r(t,()=>o(`/ladder/play/?draw=${t.dataset.draw}`));
